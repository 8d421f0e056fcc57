cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.shortening.nodes cimport VicinityNodes
from sokoscope.solver.engine.shortening.stretch cimport Stretch
from sokoscope.solver.engine.shortening.vicinity cimport Vicinity

cdef int BOX, EXHAUSTED, FREE, NODE_LIMIT, NONE, SEARCHING, SOLVED
cdef int MOST_ENTRIES, MOST_STORED_BOXES


@cython.final
cdef class VicinitySearch:
    cdef Vicinity vicinity
    cdef Stretch stretch
    cdef Board board
    cdef WorkingPosition position
    cdef VicinityNodes nodes
    cdef readonly int status
    cdef readonly long long expanded, generated, gain
    cdef int node, final_distance

    @cython.locals(in_place=bint)
    cpdef bint run(self, long long until_work) except -1
    @cython.locals(source=int)
    cdef int _expand(self) except -1
    cdef bint _makes_square_deadlock(self, int square, int ahead) noexcept
    cdef bint _is_loose(self, int square) noexcept
