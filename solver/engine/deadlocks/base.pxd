from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.position cimport WorkingPosition


cdef class Rule:
    cdef Board board
    cdef WorkingPosition position
    cdef public bint whole_board
    cdef Rule next
    cdef int verdict

    cpdef bint fires(self, int square) except -1
