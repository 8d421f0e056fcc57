cimport cython

from sokoscope.solver.engine.shortening.stretch cimport Stretch

cdef int INFINITE, NONE


@cython.final
cdef class Rearranger:
    cdef Stretch stretch
    cdef int slot, first, end, approach, tried
    cdef readonly int saved
    cdef int* order
    cdef int* walks
    cdef int* spare

    cdef bint step(self) except -1
    cdef int _next_trip(self, int push) noexcept
    cdef bint _looks_shorter(self) noexcept
    cdef int _manhattan(self, int one, int other) noexcept
    cdef int _try_order(self) except -1
    cdef int _steps_of_order(self, int count, int limit) except -1
    cdef void _adopt(self, int count) noexcept
    cpdef bint run(self, long long until_work) except -1
