cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.optimal.cost_matrix cimport CostMatrix
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.terrain.lone_box cimport LoneBox

cdef int BOX, FREE, INFINITE, MOST_WORK, NONE


@cython.final
cdef class FillOrder:
    cdef Board board
    cdef WorkingPosition position
    cdef int count
    cdef int* squares
    cdef int* waits_for
    cdef unsigned char* packed

    cdef int _enter(self, int place, int square, set earlier) except -1
    cdef list _peel(self, CostMatrix costs)
    cdef int _arrival(self, LoneBox lone, int target, bint backward) noexcept
    @cython.locals(total=cython.int, packed=cython.bint)
    cdef int progress(self) noexcept
