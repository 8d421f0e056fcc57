cdef long long WORK_BETWEEN_CHECKS


cdef class Deadline:
    cdef public double at
    cdef readonly long long work
    cdef long long next_check

    cdef int spend(self, long long work) except -1
