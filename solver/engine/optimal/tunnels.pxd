cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.position cimport WorkingPosition

cdef int FREE


@cython.final
cdef class Tunnels:
    cdef Board board
    cdef WorkingPosition position

    cdef int run_length(self, int square, int direction) noexcept
    cdef bint _is_idle(self, int square, int direction) noexcept
