cimport cython

from sokoscope.solver.engine.memory cimport Arena
from sokoscope.solver.engine.recorded.entries cimport Entries, as_number
from sokoscope.solver.engine.recorded.linker cimport Linker
from sokoscope.solver.engine.recorded.places cimport Places
from sokoscope.solver.engine.watching.histogram cimport Histogram

cdef int BINS, CHEAPER, EXPAND, INFINITE, NONE, PRUNED, START
cdef long long ABSENT, ENDLESS, UNIT


@cython.final
cdef class Census:
    cdef Linker linker
    cdef Entries entries
    cdef Places places

    cpdef tuple brief(self, int entry)
    cpdef tuple rest(self, int entry)
    cpdef list cells(self, int entry)
    cpdef int node(self, int entry) noexcept
    cpdef int origin(self, int node) noexcept
    cpdef int expansion(self, int step) noexcept
    cpdef tuple scores(self, int entry)
    cpdef tuple fate(self, int origin)
    cpdef tuple move(self, int entry)
    cpdef list path(self, int entry)
    cpdef int nodes_by(self, int step) except -1
    @cython.locals(entry=cython.int)
    cpdef list successors(self, int step, int most)
    @cython.locals(later=cython.int, waits=cython.bint)
    cpdef list frontier(self, int step, int limit)
    @cython.locals(waiting=cython.int, kept=cython.int, verdict=cython.int)
    cpdef tuple counts(self, int step, int round_start, int reasons)
    @cython.locals(last=cython.int, sample=cython.int)
    cpdef list frontier_sizes(self, int step, int shift)
    @cython.locals(later=cython.int)
    cpdef int next_f(self, int step) noexcept
    cpdef int next_pruning(self, int step) noexcept
    @cython.locals(earlier=cython.int)
    cpdef Histogram by_depth(self, int step)
    @cython.locals(earlier=cython.int)
    cpdef tuple by_scores(self, int step)
    @cython.locals(earlier=cython.int)
    cpdef list box_visits(self, int step)
    @cython.locals(last=cython.int, earlier=cython.int)
    cdef int _nodes_bearing_on(self, int step) noexcept
    cdef long long _h(self, int entry) noexcept
    cdef long long _f(self, int entry) noexcept
    cdef long long _told(self, int* column, int entry) noexcept


cdef int _divided_up(int value, int shift) noexcept
cdef long long _whole(long long value) noexcept
