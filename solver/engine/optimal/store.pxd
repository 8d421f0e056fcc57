cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.optimal.stances cimport Stances
from sokoscope.solver.engine.terrain.areas cimport Areas

cdef int KEY_BITS, MAX_NODES, NONE


@cython.final
cdef class Store:
    cdef Board board
    cdef Stances stances
    cdef int box_count, count, capacity, bits
    cdef long long width
    cdef unsigned short* rows
    cdef unsigned char* closed
    cdef int* parent
    cdef int* move
    cdef int* g
    cdef int* h
    cdef int* slots

    cdef int key(self, unsigned short* boxes) noexcept
    cdef int find(self, int key, unsigned short* boxes, int player) noexcept
    cdef bint _matches(self, int node, unsigned short* boxes, int player) noexcept
    cdef int add(self, int key, Areas areas) except -1
    cdef void _file(self, int key, int value) noexcept
    cdef int _grow(self) except -1
    cdef int _rebuild(self) except -1
