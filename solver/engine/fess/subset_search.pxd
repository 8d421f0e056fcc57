cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.fess.moves cimport MacroMoves
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.terrain.areas cimport Areas

cdef int FREE, INFINITE, NONE, CLEARED, PLAYER_AREA, SUBSET_BOXES, MOST_STATES, STUCK, UNKNOWN


cdef class SubsetSearch:
    cdef Board board
    cdef WorkingPosition sandbox
    cdef Areas sandbox_areas
    cdef MacroMoves moves
    cdef int count, expanded
    cdef long long zone_mark
    cdef long long* zone
    cdef unsigned short* states
    cdef int* sizes
    cdef int* players
    cdef int* ranks
    cdef long long* zobrist_keys

    cdef bint _mark_zone(self) noexcept
    cdef void _settled(self) noexcept
    cdef int _load(self, int state) except -1
    cdef int _search(self, int budget) except? -1
    cdef bint _take_free_boxes(self) except -1
    cdef int _most_open_state(self) noexcept
    cdef bint _is_duplicate(self) noexcept
    @cython.locals(frozen=cython.bint)
    cdef int _box_out_in_one(self) except -2
    cdef int _box_out_in_many(self) except -2
    cdef int _remove(self, int number) except -1
    cdef bint _add_children(self) noexcept
