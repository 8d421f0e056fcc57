from sokoscope.solver.engine.search.loop cimport Loop

cdef int CHEAPER, DUPLICATE, NONE, PRUNED


cpdef list verdict_counts(Loop search)
cpdef list successors(Loop search)
