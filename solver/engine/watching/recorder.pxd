cimport cython

from sokoscope.solver.engine.memory cimport Arena
from sokoscope.solver.engine.textbook.loop cimport BestFirstLoop
from sokoscope.solver.engine.watching.histogram cimport Histogram
from sokoscope.solver.engine.watching.journal cimport Journal
from sokoscope.solver.engine.watching.peaks cimport Peaks

cdef int BINS, CHEAPER, INFINITE, JOURNAL_SIZE, LONGEST_STREAK, MAX_SAMPLES, NEW, PRUNED
cdef long long LAST_PRIORITY, NO_PRIORITY


@cython.locals(whole=cython.longlong)
cdef long long _floor(double value) noexcept
cdef bint _has_pruned(BestFirstLoop search) noexcept


@cython.final
cdef class Recorder(Peaks):
    cdef Arena arena
    cdef readonly Journal journal
    cdef Histogram by_depth, by_f, by_g_and_h
    cdef int streak_depth, streak_expanded, streak_generated
    cdef double streak_f
    cdef long long kept, kept_before_streak
    cdef readonly list samples, rounds
    cdef readonly bint stopped
    cdef public bint stop_at_pruning, stop_at_new_layer
    cdef long long sample_gap
    cdef double layer
    cdef int size
    cdef long long* visits

    cdef double _layer_of(self, BestFirstLoop search) noexcept
    cdef void _count(self, BestFirstLoop search) noexcept
    cdef void _end_streak(self) noexcept
    cpdef tuple sample(self, BestFirstLoop search)
    cdef void _keep_sample(self, BestFirstLoop search) noexcept
