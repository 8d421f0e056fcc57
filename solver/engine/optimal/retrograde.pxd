cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.optimal.box_states cimport BoxStates
from sokoscope.solver.engine.optimal.buckets cimport Buckets
from sokoscope.solver.engine.optimal.pattern_database cimport PatternDatabase
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.walk cimport Walk

cdef int DEAD, FREE, FULL_WORD, INFINITE, NONE


@cython.final
cdef class RetrogradeAnalysis:
    cdef Board board
    cdef PatternDatabase patterns
    cdef BoxStates box_states
    cdef WorkingPosition position
    cdef Walk walk
    cdef Buckets queue
    cdef list targets
    cdef bint backward, penalties
    cdef int size, span, unseeded, unchecked, penalty_now
    cdef long long region_words
    cdef int* binomial
    cdef int* floor
    cdef int* box_squares
    cdef unsigned short* group
    cdef unsigned short* seen

    cdef bint advance(self) except -1
    cdef int release(self) except -1
    cdef void _seed(self, int choice) except *
    cdef int _queue_seed(self, int player) except -1
    cdef void _expand(self, int rank, int player) except *
    cdef void _queue_move(self, int place, int to, int side) except *
    cdef int _record_deadlocks(self, int rank) except -1
    cdef int _mark_region(self, int rank, int player) except -1
    cdef int _record(self, int penalty, int player) except -1
    cdef bint _is_seen(self, int rank, int square) noexcept
    cdef int _rank(self, unsigned short* boxes) noexcept
    cdef void _unrank(self, int rank) noexcept
    cdef void _load(self, int rank) noexcept
