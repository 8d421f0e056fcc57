cimport cython

from sokoscope.solver.engine.hash_tables cimport KeyTable
from sokoscope.solver.engine.heap cimport BinaryHeap
from sokoscope.solver.engine.memory cimport Arena

cdef int NONE


@cython.final
cdef class VicinityNodes:
    cdef Arena arena
    cdef KeyTable reached
    cdef BinaryHeap frontier
    cdef int width, capacity, row_capacity, entries, rows, free_count
    cdef long long* g
    cdef int* parent
    cdef int* source
    cdef int* target
    cdef int* row
    cdef int* free_rows
    cdef unsigned short* layouts

    cdef int clear(self) except -1
    cdef int offer(self, long long key, long long g, int parent, int source, int target) except -2
    cdef int pop(self) noexcept
    cdef int _free_row(self) except -1
    cdef int _grow(self) except -1
