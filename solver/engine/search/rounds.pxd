from sokoscope.solver.engine.search.loop cimport Loop

cdef int NONE, OVER_THRESHOLD
cdef long long LAST_PRIORITY


cdef class Deepening(Loop):
    cdef long long next_threshold
