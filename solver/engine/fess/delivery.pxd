cimport cython

from sokoscope.solver.engine.assignment cimport Assignment
from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.fess.moves cimport MacroMoves
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.terrain.areas cimport Areas

cdef int EXHAUSTED, INFINITE, NONE, SEARCHING, SOLVED
cdef int STRAIGHT, EXCHANGE, DETOUR, PARTWAY, ROUNDABOUT, FENCING


@cython.final
cdef class Delivery:
    cdef Board board
    cdef readonly WorkingPosition position
    cdef Areas areas
    cdef MacroMoves moves
    cdef Assignment assignment
    cdef int* tried_in
    cdef int* pushes_to
    cdef int round, standard
    cdef bint has_played
    cdef readonly list pushes, route
    cdef readonly int status, trips, left, least

    cpdef run(self, long long budget, long long until_work)
    cdef int _arrange(self, list boxes, int player) except -1
    cdef void _end_round(self) noexcept
    @cython.locals(at=cython.int, away=cython.int)
    cdef int _nearest_untried(self) except -2
    cdef int _try(self, int box) except -1
    @cython.locals(is_better=cython.bint, gain=cython.int, waste=cython.int, costed=cython.int)
    cdef int _best_trip(self) except -2
    cdef bint _allows(self, int square, int waste) noexcept
    cdef int _play(self, int source, int end) except -1
