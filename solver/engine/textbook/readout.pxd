from sokoscope.solver.engine.textbook.loop cimport BestFirstLoop

cdef int CHEAPER, DUPLICATE, NONE, PRUNED


cpdef list verdict_counts(BestFirstLoop search)
cpdef list successors(BestFirstLoop search)
