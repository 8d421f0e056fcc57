cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.deadlocks.freeze cimport Freeze
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.walk cimport Walk

cdef int BOX, FREE, MAX_STATES, MAX_ZONE, WALL


@cython.final
cdef class Fence:
    cdef Board board
    cdef WorkingPosition position, sandbox
    cdef Walk walk
    cdef Freeze freeze
    cdef int zone_size, area_size, state_count
    cdef long long key, boxes, goals, area
    cdef int* zone
    cdef int* players
    cdef long long* bit
    cdef long long* states

    cdef bint surround(self, Walk area) noexcept
    cdef bint holds(self, int player) except -1
    cdef void _add_to_zone(self, int square) noexcept
    cdef bint _is_done(self, long long boxes) noexcept
    cdef void _place(self, long long boxes) noexcept
    cdef bint _gives_way(self, int state) except -1
    cdef bint _try_push(self, long long boxes, int box, int target) except -1
