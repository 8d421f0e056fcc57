cimport cython

from sokoscope.solver.engine.board cimport Board

cdef int INFINITE


cdef class GoalDistances:
    cdef dict __dict__
    cdef Board board
    cdef int* pushes
    cdef int* distance
    cdef int* toward

    @cython.locals(total=cython.int)
    cpdef int total_from(self, int square)
    cpdef tuple route(self, int square, int goal)
