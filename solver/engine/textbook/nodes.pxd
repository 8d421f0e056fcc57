cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.position cimport WorkingPosition

cdef int MAX_NODES, NONE, START_CAPACITY, WAITING


@cython.final
cdef class Nodes:
    cdef Board board
    cdef readonly int count, capacity
    cdef readonly long long width, bytes_each
    cdef unsigned short* states
    cdef unsigned short* entered
    cdef unsigned char* direction
    cdef unsigned char* stage
    cdef int* parent
    cdef int* depth
    cdef int* g
    cdef int* h
    cdef long long* ids

    cdef int clear(self) except -1
    cdef int reserve(self, int more) except -1
    cdef int _resize(self, long long capacity) except -1
    cdef void draft(self, WorkingPosition position, int player) noexcept
    cdef bint matches_draft(self, int node) noexcept
    cdef int add(self, long long node_id, int parent, int entered, int direction, int g, int h) noexcept
    cdef int state_player(self, int node) noexcept
    cdef bint is_goal(self, int node) noexcept
