cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.terrain.lone_box cimport LoneBox
from sokoscope.solver.engine.terrain.bipartite cimport BipartiteMatching

cdef int NONE, SET_BITS


cdef class FrozenBoxes:
    cdef Board board
    cdef WorkingPosition position
    cdef int count
    cdef int* boxes
    cdef unsigned char* frozen

    cdef long long find_frozen(self) noexcept
    @cython.final
    cdef bint _is_held(self, int square, int offset) noexcept
    cdef list box_list(self)


@cython.final
cdef class FrozenWalls(FrozenBoxes):
    cdef LoneBox lone
    cdef BipartiteMatching matching
    cdef list goals
    cdef int slots
    cdef long long key, offset
    cdef unsigned char* live
    cdef long long* keys
    cdef long long* marks

    cdef void update(self) except *
    cdef bint can_be_matched(self) noexcept
