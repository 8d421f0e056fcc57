from sokoscope.solver.engine.assignment cimport Assignment
from sokoscope.solver.engine.distances cimport GoalDistances
from sokoscope.solver.engine.heuristics.base cimport Heuristic

cdef int INFINITE


cdef class Matching(Heuristic):
    cdef Assignment assignment


cdef class GreedyMatching(Heuristic):
    cdef GoalDistances distances
    cdef unsigned short* boxes
    cdef int* goals
