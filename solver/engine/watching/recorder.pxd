cimport cython

from sokoscope.solver.engine.memory cimport Arena
from sokoscope.solver.engine.search.loop cimport Loop, Observer
from sokoscope.solver.engine.watching.grid cimport Grid
from sokoscope.solver.engine.watching.journal cimport Journal

cdef int BINS, DUPLICATE, INFINITE, JOURNAL_SIZE, MAX_SAMPLES, NONE, PRUNED, WHOLE
cdef long long LAST_PRIORITY


@cython.final
cdef class Recorder(Observer):
    cdef Arena arena
    cdef readonly Journal journal
    cdef readonly Grid by_depth, by_f, by_g_and_h
    cdef readonly list samples, rounds
    cdef readonly bint stopped
    cdef public bint stop_at_pruning, stop_at_new_layer
    cdef long long sample_gap, layer
    cdef int size
    cdef long long* visits

    cdef long long _layer_of(self, Loop search) noexcept
    cdef void _count(self, Loop search, int kept) noexcept
    cpdef tuple sample(self, Loop search)
    cdef void _keep_sample(self, Loop search) noexcept
