from sokoscope.solver.engine.textbook.moves cimport Moves


cdef class LegalPushes:
    cdef Moves moves
