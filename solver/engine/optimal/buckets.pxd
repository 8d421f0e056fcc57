cimport cython

from sokoscope.solver.engine.memory cimport Arena

cdef int MAX_ENTRIES


@cython.final
cdef class Buckets:
    cdef Arena arena
    cdef long long bucket_count, capacity
    cdef int spare, used, count, first, second
    cdef int* tops
    cdef int* entries

    cdef int widen(self, long long bucket_count) except -1
    cdef int push(self, long long bucket, int first, int second) except -1
    cdef void pop(self, long long bucket) noexcept
    cdef int _grow(self) except -1
