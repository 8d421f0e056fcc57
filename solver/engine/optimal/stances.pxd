cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.terrain.sides cimport Sides

cdef int NONE


@cython.final
cdef class Stances:
    cdef Board board
    cdef Sides sides
    cdef int count, words
    cdef int* first
    cdef int* by_side
    cdef int* spot

    @cython.locals(is_new=cython.bint)
    cdef void _number(self, int square) noexcept
    cdef int of(self, int square, int player) noexcept
