cimport cython

from sokoscope.solver.engine.board cimport Board

cdef int INFINITE


cdef class GoalDistances:
    cdef Board board
    cdef int* pushes
    cdef int* distance
    cdef int* toward

    @cython.locals(total=cython.int)
    cpdef int total_from(self, int square)
    cdef tuple route(self, int square, int goal)
