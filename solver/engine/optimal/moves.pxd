from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.deadlocks.freeze cimport Freeze
from sokoscope.solver.engine.optimal.tunnels cimport Tunnels
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.terrain.areas cimport Areas
from sokoscope.solver.engine.terrain.pi_corral cimport PiCorral

cdef int BOX, DEAREST_CORRALS, FREE, NONE, PLAYER_AREA


cdef class Pulls:
    cdef Board board
    cdef WorkingPosition position
    cdef Areas areas
    cdef int count
    cdef int* box
    cdef int* direction
    cdef int* length

    cdef void find(self) except *
    cdef void _add(self, int box, int direction, int length) noexcept


cdef class Pushes(Pulls):
    cdef Tunnels tunnels
    cdef PiCorral corral
    cdef Freeze freeze

    cdef void find(self) except *
    cdef bint _find_pi_corral_pushes(self) except -1
    cdef int _add_unless_dead(self, int box, int direction, int length) except -1
