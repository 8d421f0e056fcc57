from sokoscope.solver.engine.position cimport Position
from sokoscope.solver.engine.walk cimport Walk

cdef int BOX, FREE


cdef class Tracer:
    cdef readonly Position position
    cdef readonly Walk walk

    cdef str _play(self, int entered, int direction)
