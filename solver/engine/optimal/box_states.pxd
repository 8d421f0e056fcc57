cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.terrain.sides cimport Sides

cdef int NONE


@cython.final
cdef class BoxStates:
    cdef Board board
    cdef Sides sides
    cdef int count, region_words
    cdef int* first
    cdef int* by_side
    cdef int* floor_index

    @cython.locals(is_new=cython.bint)
    cdef void _number(self, int square) noexcept
    cdef int of(self, int square, int player) noexcept
    cdef bint region_has(self, unsigned short* regions, long long offset, int square) noexcept
    cdef void add_to_region(self, unsigned short* regions, long long offset, int* squares, int count) noexcept
