from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.deadlocks.freeze cimport Freeze
from sokoscope.solver.engine.optimal.corridors cimport Corridors
from sokoscope.solver.engine.optimal.matching cimport Matching
from sokoscope.solver.engine.position cimport Position
from sokoscope.solver.engine.terrain.areas cimport Areas
from sokoscope.solver.engine.terrain.forced cimport ForcedCorral

cdef int BOX, DEAREST_CORRALS, FREE, NONE


cdef class Pulls:
    cdef Board board
    cdef Position position
    cdef Areas areas
    cdef int count
    cdef int* box
    cdef int* direction
    cdef int* length

    cdef bint find(self) except -1
    cdef void _add(self, int box, int direction, int length) noexcept


cdef class Pushes(Pulls):
    cdef Matching matching
    cdef Corridors corridors
    cdef ForcedCorral corral
    cdef Freeze freeze

    cdef bint find(self) except -1
    cdef bint _pass_gate(self) except -1
    cdef bint _enter_corral(self) except -1
    cdef bint _can_start(self, int box, int direction) noexcept
    cdef int _run_length(self, int box, int direction) noexcept
    cdef bint _try(self, int box, int direction, int length) except -1
