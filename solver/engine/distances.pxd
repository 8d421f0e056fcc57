from sokoscope.solver.engine.board cimport Board


cdef class GoalDistances:
    cdef Board board
    cdef int* pushes
    cdef int* distance
    cdef int* toward

    cdef tuple route(self, int square, int goal)
