cimport cython

from sokoscope.solver.engine.optimal.buckets cimport Buckets

cdef int MOST_CHANGES


@cython.final
cdef class BucketFrontier:
    cdef Buckets buckets
    cdef long long layer
    cdef int cells, f, rotates, cursor, best_cell, node, move, cell, changes
    cdef int* fewest_changes

    cdef int add(self, int f, int cell, int changes, int node, int move) except -1
    cdef bint raise_f(self) noexcept
    cdef void pop(self) noexcept
    cdef int _next_in_rotation(self) noexcept
    cdef long long _bucket(self, long long layer, int cell) noexcept
    cdef bint _has_move(self, int cell) noexcept
