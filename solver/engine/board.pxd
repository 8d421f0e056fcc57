from sokoscope.solver.engine.deadline cimport Deadline
from sokoscope.solver.engine.memory cimport Arena

cdef int INFINITE, SET_BITS


cdef class Board:
    cdef dict __dict__
    cdef readonly Arena arena
    cdef readonly Deadline deadline
    cdef readonly int stride, size, floor_count, goal_count, start_player
    cdef readonly list start_boxes, sealed
    cdef int* step
    cdef int* goals
    cdef int* distance
    cdef int* toward
    cdef int* queue
    cdef unsigned char* floor
    cdef unsigned char* goal
    cdef unsigned char* live
    cdef long long* bit
    cdef long long* box_keys
    cdef long long* player_keys

    cdef void pull(self, int first_goal, int goal_count, int* distance, int* toward) noexcept
    cdef list follow(self, int square, int* toward)
