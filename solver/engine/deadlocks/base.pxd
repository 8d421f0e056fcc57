from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.position cimport WorkingPosition


cdef class Rule:
    cdef readonly Board board
    cdef readonly WorkingPosition position
    cdef Rule next
    cdef int verdict

    cpdef bint fires(self, int square) except -1
