from sokoscope.solver.engine.assignment cimport Assignment
from sokoscope.solver.engine.deadlocks.base cimport Rule

cdef int INFINITE


cdef class NoMatching(Rule):
    cdef Assignment assignment
