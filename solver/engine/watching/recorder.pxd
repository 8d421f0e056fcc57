cimport cython

from sokoscope.solver.engine.memory cimport Arena
from sokoscope.solver.engine.textbook.loop cimport BestFirstLoop
from sokoscope.solver.engine.watching.histogram cimport Histogram
from sokoscope.solver.engine.watching.journal cimport Journal
from sokoscope.solver.engine.watching.peaks cimport Peaks

cdef int BINS, DUPLICATE, INFINITE, JOURNAL_SIZE, MAX_SAMPLES, PRUNED
cdef long long LAST_PRIORITY, NO_PRIORITY


@cython.locals(whole=cython.longlong)
cdef long long _floor(double value) noexcept


@cython.final
cdef class Recorder(Peaks):
    cdef Arena arena
    cdef readonly Journal journal
    cdef readonly Histogram by_depth, by_f, by_g_and_h
    cdef readonly list samples, rounds
    cdef readonly bint stopped
    cdef public bint stop_at_pruning, stop_at_new_layer
    cdef long long sample_gap
    cdef double layer
    cdef int size
    cdef long long* visits

    cdef double _layer_of(self, BestFirstLoop search) noexcept
    cdef void _count(self, BestFirstLoop search, int kept) noexcept
    cpdef tuple sample(self, BestFirstLoop search)
    cdef void _keep_sample(self, BestFirstLoop search) noexcept
