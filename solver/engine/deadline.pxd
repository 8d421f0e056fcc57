cdef long long WORK_BETWEEN_CHECKS


cdef class Deadline:
    cdef public double at
    cdef long long work

    cdef bint spend(self, long long work) except -1
