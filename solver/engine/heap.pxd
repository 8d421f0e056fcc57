cimport cython

from sokoscope.solver.engine.memory cimport Arena


@cython.final
cdef class BinaryHeap:
    cdef Arena arena
    cdef bint newest_first
    cdef int count
    cdef int* nodes
    cdef long long* keys

    cdef int resize(self, int capacity) except -1
    cdef void push(self, long long key, int node) noexcept
    cdef void pop(self) noexcept
    cdef bint _before(self, long long key, int node, int index) noexcept
    cdef void _sift_up(self, int index, long long key, int node) noexcept
