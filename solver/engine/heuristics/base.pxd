from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.position cimport Position


cdef class Heuristic:
    cdef Board board
    cdef Position position

    cpdef int estimate(self) except -1
