from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.position cimport Position


cdef class Rule:
    cdef Board board
    cdef Position position
    cdef public bint whole_board
    cdef Rule next
    cdef int verdict

    cpdef bint fires(self, int square) except -1
