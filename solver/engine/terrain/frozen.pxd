cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.terrain.lone_box cimport LoneBox
from sokoscope.solver.engine.terrain.pairing cimport Pairing

cdef int NONE, SET_BITS


@cython.final
cdef class FrozenWalls:
    cdef Board board
    cdef WorkingPosition position
    cdef LoneBox lone
    cdef Pairing pairing
    cdef list goals
    cdef int slots, count
    cdef long long key, offset
    cdef int* boxes
    cdef unsigned char* frozen
    cdef unsigned char* live
    cdef long long* keys
    cdef long long* marks

    cdef void update(self) except *
    cdef long long _find_frozen(self) noexcept
    cdef bint _is_held(self, int square, int offset) noexcept
    cdef bint can_be_matched(self) noexcept
    cdef list box_list(self)
