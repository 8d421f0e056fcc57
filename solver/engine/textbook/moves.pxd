from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.region cimport Region
from sokoscope.solver.engine.walk cimport Walk

cdef int BOX, FREE, NONE


cdef class Moves:
    cdef WorkingPosition position
    cdef Walk walk
    cdef bint count_walking
    cdef readonly int count, most
    cdef int* box
    cdef int* entered
    cdef int* direction
    cdef int* cost
    cdef bint reordered
    cdef int box_rank
    cdef int* direction_rank

    cdef void find(self, int state_player) noexcept
    cdef void sort(self) noexcept
    cdef int state_player(self, int move) noexcept
    cdef int start_state_player(self) noexcept
    cdef void play(self, int move) noexcept
    cdef long long zobrist_key(self, int move, int state_player) noexcept
    cdef void _add(self, int box, int entered, int direction, int cost) noexcept
    cdef int _rank(self, int move) noexcept
    cdef void _swap(self, int a, int b) noexcept


cdef class ExactPushes(Moves):
    pass


cdef class RegionPushes(Moves):
    cdef Region region


cdef class Steps(Moves):
    pass
