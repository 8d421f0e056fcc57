cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.shortening.states cimport States
from sokoscope.solver.engine.shortening.stretch cimport Stretch
from sokoscope.solver.engine.shortening.vicinity cimport Vicinity

cdef int BOX, EXHAUSTED, FREE, NODE_LIMIT, NONE, SEARCHING, SOLVED
cdef int MOST_ENTRIES, MOST_STORED_BOXES


@cython.final
cdef class Shortcut:
    cdef Vicinity vicinity
    cdef Stretch stretch
    cdef Board board
    cdef WorkingPosition position
    cdef States states
    cdef readonly int status
    cdef readonly long long expanded, generated, gain
    cdef int node, final_distance

    @cython.locals(in_place=bint)
    cpdef bint run(self, long long until_work) except -1
    @cython.locals(source=int)
    cdef int _expand(self) except -1
    cdef bint _jams(self, int square, int ahead) noexcept
    cdef bint _is_loose(self, int square) noexcept
