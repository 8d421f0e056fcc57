cimport cython

from sokoscope.solver.engine.memory cimport Arena

cdef int FILTER_BITS, NONE


@cython.final
cdef class Trail:
    cdef Arena arena
    cdef readonly long long count
    cdef long long mask
    cdef unsigned char* filter
    cdef long long* slots

    cdef bint may_hold(self, long long box_key) noexcept
    cdef long long find(self, long long key) noexcept
    cdef int add(self, long long box_key, long long key, long long owner) except -1
    cdef long long _slot(self, long long key) noexcept
    cdef int _grow(self) except -1
