cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.walk cimport Walk

cdef int BOX, FREE, NONE


@cython.final
cdef class Stretch:
    cdef Board board
    cdef WorkingPosition position
    cdef Walk walk
    cdef readonly int capacity
    cdef readonly long long cost
    cdef long long step_cost, push_cost
    cdef int count, player
    cdef bint last
    cdef unsigned short* start
    cdef int* sources
    cdef int* targets
    cdef int* walks

    cdef int pushed_from(self, int push) noexcept
    cdef int player_before(self, int push) noexcept
    cdef bint starts_trip(self, int push) noexcept
    cdef int steps(self, int start, int end) except -2
    @cython.locals(free=bint)
    cdef bint has_room(self, int push) noexcept
    cdef void play(self, int push) noexcept
    cdef void unplay(self, int push) noexcept
    cdef tuple as_push(self, int source, int target)
