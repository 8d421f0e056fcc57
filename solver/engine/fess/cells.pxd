cimport cython

from sokoscope.solver.engine.memory cimport Arena

cdef int MOST_CELLS, NONE


@cython.final
cdef class Cells:
    cdef Arena arena
    cdef dict numbers
    cdef int count, cursor, best
    cdef long long turn
    cdef int* roots
    cdef int* sizes
    cdef long long* scores
    cdef int* left
    cdef int* right
    cdef int* weight
    cdef long long* rank

    cdef int reserve(self, int capacity) except -1
    cdef int enter(self, long long features, long long score, int fallback) except -2
    cdef int choose(self) noexcept
    cdef void add(self, int cell, int node, int weight, long long rank) noexcept
    cdef int take(self, int cell) noexcept
    cdef bint _before(self, int one, int other) noexcept
    cdef int _merge(self, int one, int other) noexcept
