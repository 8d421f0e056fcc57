cimport cython

from sokoscope.solver.engine.memory cimport Arena
from sokoscope.solver.engine.shortening.table cimport Table

cdef int NODE_BITS, NONE


@cython.final
cdef class States:
    cdef Arena arena
    cdef Table table
    cdef int width, capacity, row_capacity, count, entries, waiting, rows, free_count
    cdef long long* costs
    cdef long long* heap
    cdef int* links
    cdef int* free_rows
    cdef unsigned short* layouts

    cdef int clear(self) except -1
    cdef int offer(self, long long key, long long cost, int parent, int source, int target) except -2
    @cython.locals(place=int, child=int)
    cdef int take(self) noexcept
    cdef int _row(self) except -1
    cdef int _grow(self) except -1
