cimport cython

from sokoscope.solver.engine.optimal.buckets cimport Buckets

cdef int WEIGHTS


@cython.final
cdef class BucketFrontier:
    cdef Buckets buckets
    cdef long long layer
    cdef int cells, f, turn, cursor, best, node, move, cell, weight
    cdef int* lightest

    cdef int add(self, int f, int cell, int weight, int node, int move) except -1
    cdef bint settle(self) noexcept
    cdef void take(self) noexcept
    cdef bint _has_move(self, int cell) noexcept
