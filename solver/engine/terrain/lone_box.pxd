cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.terrain.sides cimport Sides

cdef int FREE, INFINITE, NONE, SET_BITS, WALL


@cython.final
cdef class LoneBox:
    cdef Board board
    cdef WorkingPosition position
    cdef Sides sides
    cdef unsigned char* cells
    cdef unsigned char* joined
    cdef unsigned char* queued
    cdef int* queue
    cdef int* side_distance
    cdef int* distance
    cdef long long* side_marks
    cdef long long* marks

    cdef void join_sides(self) noexcept
    cdef int _next(self, int state, bint pulling) noexcept
    cpdef measure(self, list sources, bint pulling)
    cpdef spread(self, list sources, bint pulling)
