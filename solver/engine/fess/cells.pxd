cimport cython

from sokoscope.solver.engine.memory cimport Arena

cdef int MOST_CELLS, NONE


@cython.final
cdef class Cells:
    cdef Arena arena
    cdef dict numbers
    cdef int count, cursor, best
    cdef bint is_turn_of_best
    cdef int* roots
    cdef int* sizes
    cdef long long* scores
    cdef int* left
    cdef int* right
    cdef int* weight
    cdef long long* move_score

    cdef int resize(self, int capacity) except -1
    cdef int enter(self, long long features, long long score, int fallback) except -2
    cdef int choose(self) noexcept
    cdef void add(self, int cell, int node, int weight, long long score) noexcept
    cdef int pop(self, int cell) noexcept
    cdef bint _before(self, int one, int other) noexcept
    cdef int _merge(self, int one, int other) noexcept
