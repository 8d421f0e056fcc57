cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.shortening.stretch cimport Stretch

cdef int FREE, MOST_MOVERS, MOST_SQUARES


@cython.final
cdef class Vicinity:
    cdef Stretch stretch
    cdef Board board
    cdef int cursor, movers, wide, narrow
    cdef long long key, mask, mark
    cdef long long* words
    cdef long long* shifts
    cdef long long* marks
    cdef int* pushed
    cdef int* squares
    cdef int* chosen
    cdef int* shift_counts
    cdef int* queue

    cpdef bint run(self, long long until_work) except -1
    cdef bint may_hold(self, long long key) noexcept
    cdef void _add(self, long long key) noexcept
    cdef long long _bloom_bits(self, long long key) noexcept
    cdef int _choose_movers(self) except -1
    cdef int _add_shifted(self, int movers) except -1
    cdef int _list_shifts(self, int mover) except -1
