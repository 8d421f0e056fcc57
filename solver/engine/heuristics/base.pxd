from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.position cimport WorkingPosition


cdef class Heuristic:
    cdef readonly Board board
    cdef readonly WorkingPosition position

    cpdef double estimate(self) except? -1
