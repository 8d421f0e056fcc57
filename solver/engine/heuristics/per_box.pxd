from sokoscope.solver.engine.heuristics.base cimport Heuristic

cdef int INFINITE


cdef class PerBox(Heuristic):
    cdef int* cost
    cdef int* toward


cdef class Misplaced(PerBox):
    pass


cdef class Manhattan(PerBox):
    pass


cdef class PushDistance(PerBox):
    pass
