cimport cython

from sokoscope.solver.engine.memory cimport Arena
from sokoscope.solver.engine.textbook.loop cimport BestFirstLoop

cdef int INFINITE, NEW, NONE, PRUNED


@cython.final
cdef class Journal:
    cdef Arena arena
    cdef readonly int count, capacity
    cdef int* parent
    cdef int* dropped_by
    cdef int* step
    cdef int* expanded_at
    cdef int* g
    cdef int* h
    cdef unsigned short* entered
    cdef unsigned char* direction
    cdef unsigned char* verdict
    cdef int* depth

    cdef void add_start(self, BestFirstLoop search) noexcept
    cdef void add_drop(self, long long node_id, long long newest_id) noexcept
    cdef void add_successors(self, BestFirstLoop search) noexcept
    cdef void _add(self, BestFirstLoop search, int parent, int verdict, int g, int h, int depth) noexcept

    @cython.locals(since=cython.int, until=cython.int, n=cython.int)
    cpdef list drops(self, int first, int end)
