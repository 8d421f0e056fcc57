cimport cython

from sokoscope.solver.engine.textbook.fractions cimport Fractions

cdef int INFINITE, WHOLE
cdef long long LAST_PRIORITY


@cython.final
cdef class Priority:
    cdef readonly Fractions fractions
    cdef readonly long long g_weight, h_weight, depth_weight

    cpdef double of(self, int g, int h, int depth) noexcept
    cdef long long hundredths(self, int g, int h, int depth) noexcept

    @cython.locals(nearest=cython.longlong)
    cdef int least_cost(self, double priority) noexcept
