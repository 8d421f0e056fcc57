cimport cython

from sokoscope.solver.engine.textbook.frontier cimport Frontier
from sokoscope.solver.engine.textbook.priority cimport Priority

cdef int NONE


@cython.final
cdef class Beam(Frontier):
    cdef Priority priority
    cdef bint low_h_first, newest_first
    cdef int left, count, capacity
    cdef int* leaving
    cdef int* gathered

    @cython.locals(hole=cython.int)
    cdef void add(self, int node) noexcept

    @cython.locals(hole=cython.int, child=cython.int)
    cdef int take_worst(self) noexcept
    cdef bint _is_worse(self, int node, int other) noexcept
    cdef double _f_of(self, int node) noexcept
    cdef double _tie_of(self, int node) noexcept
    cdef int _resize(self, int capacity) except -1
