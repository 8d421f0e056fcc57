cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.optimal.stances cimport Stances

cdef int NONE


@cython.final
cdef class Corridors:
    cdef Board board
    cdef Stances stances
    cdef int* gate
    cdef unsigned char* tunnel

    cdef int _only_push(self, int square, int stance) noexcept
    cdef bint _is_tunnel(self, int square, int direction) noexcept
