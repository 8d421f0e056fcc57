from sokoscope.solver.engine.textbook.loop cimport BestFirstLoop

cdef int OVER_THRESHOLD
cdef long long LAST_PRIORITY, NO_PRIORITY


cdef class DeepeningLoop(BestFirstLoop):
    cdef double next_threshold
