from sokoscope.solver.engine.textbook.loop cimport BestFirstLoop

cdef int NONE, OVER_THRESHOLD
cdef long long LAST_PRIORITY


cdef class DeepeningLoop(BestFirstLoop):
    cdef long long next_threshold
