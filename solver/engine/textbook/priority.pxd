cimport cython

cdef int INFINITE, WHOLE
cdef long long LAST_PRIORITY


@cython.final
cdef class Priority:
    cdef readonly long long g_weight, h_weight, depth_weight

    cpdef long long of(self, int g, int h, int depth) noexcept
    cdef int least_cost(self, long long priority) noexcept
