cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.optimal.costs cimport Costs
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.terrain.lone_box cimport LoneBox

cdef int ALLOWANCE, BOX, DEAREST_PAGE


@cython.final
cdef class Walls:
    cdef Board board
    cdef Costs costs
    cdef WorkingPosition position
    cdef LoneBox lone
    cdef dict pages
    cdef long long page_work, members, page, earned
    cdef unsigned char* frozen

    cdef long long find_page(self) except *
    cdef int _add_page(self, long long members) except -1
    @cython.locals(members=cython.longlong)
    cdef long long _find_frozen(self) noexcept
    cdef bint _can_slide(self, int square, int offset) noexcept
