cdef long long WORK_BETWEEN_CHECKS


cdef class Deadline:
    cdef public double at
    cdef readonly long long work
    cdef long long next_check

    cdef bint spend(self, long long work) except -1
