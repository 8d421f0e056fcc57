from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.walk cimport Walk

cdef int BOX, FREE


cdef class Tracer:
    cdef readonly WorkingPosition position
    cdef readonly Walk walk

    cdef str _play(self, int entered, int direction)
