cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.macro.moves cimport MacroMoves
from sokoscope.solver.engine.position cimport Position
from sokoscope.solver.engine.terrain.areas cimport Areas

cdef int ALIVE, BOX, DEAD, FIRST_BUDGET, FREE, INFINITE, MOST_BOXES, MOST_STATES, NONE, REMEMBERED


@cython.final
cdef class CorralSearch:
    cdef Board board
    cdef Position position, sandbox
    cdef Areas areas, sandbox_areas
    cdef MacroMoves moves
    cdef int count, expanded, area
    cdef long long visit, zone_visit
    cdef int* sizes
    cdef int* players
    cdef int* ranks
    cdef int* verdicts
    cdef unsigned short* states
    cdef long long* keys
    cdef long long* questions
    cdef long long* chosen
    cdef long long* zone

    cdef bint finds_deadlock(self) except -1
    cdef bint _is_dead(self, int area) except -1
    cdef bint _gather(self, int area) noexcept
    cdef void _choose(self, int square) noexcept
    cdef void _load(self, int state) noexcept
    cdef int _search(self, int budget) except? -1
    cdef int _most_open_state(self) noexcept
    cdef bint _is_repeat(self) noexcept
    cdef bint _mark_zone(self) noexcept
    cdef int _leaving_box(self) noexcept
    cdef void _remove(self, int number) noexcept
    cdef bint _add_children(self) noexcept
