cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.textbook.nodes cimport Nodes
from sokoscope.solver.engine.textbook.reached cimport StateTable
from sokoscope.solver.engine.walk cimport Walk

cdef int FREE, NONE
cdef int PUSH, TURN, CHANGE, AWAY, STRIDE, OFF_GOAL, PATIENCE, LOOKUP_WORK


@cython.final
cdef class BackwardSearch:
    cdef Board board
    cdef WorkingPosition position
    cdef Nodes nodes
    cdef StateTable reached
    cdef Walk walk
    cdef int capacity
    cdef unsigned char* sides
    cdef int* sibling
    cdef int beam, deepest, far_enough, next, layer_end, cutoff, ties, widest_spread, stalled
    cdef readonly int best, interest
    cdef readonly long long work
    cdef readonly bint exhaustive

    cpdef bint run(self, long long budget) except -1
    cdef bint _begin_layer(self) except -1
    cdef int _narrow(self) except -1
    cdef void _consider(self, int node) noexcept
    cdef int _expand(self, int node) except -1
    cdef void _pull(self, int parent, int source, int direction) noexcept
    cdef int _with_player_at(self, int node, int box, int side) noexcept
    cdef int _keep(self, int sibling, int parent, int player) noexcept
    cdef int _reserve(self, int more) except -1
    cdef int _spread(self, int square) noexcept
