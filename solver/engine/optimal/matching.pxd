cimport cython

from sokoscope.solver.engine.optimal.costs cimport Costs
from sokoscope.solver.engine.position cimport WorkingPosition

cdef int FAR, INFINITE, NONE
cdef long long UNREACHED


@cython.final
cdef class RepairedMatching:
    cdef Costs costs
    cdef WorkingPosition position
    cdef int count, unplaced
    cdef long long page, mark
    cdef int* stance
    cdef int* waiting
    cdef int* holder
    cdef int* held
    cdef int* via
    cdef int* order
    cdef long long* price
    cdef long long* marked
    cdef long long* slack

    cdef int fit(self, long long page) except -1
    @cython.locals(turned=cython.int)
    cdef int begin(self, long long page) except -1
    cdef int rise(self, int box, int stance) noexcept
    cdef long long lowest(self, long long page, int stance) noexcept
    cdef long long _paid(self, int stance) noexcept
    cdef bint _is_content(self, int stance) noexcept
    cdef bint place_next(self) except -1
    cdef void _move_over(self, int newcomer, int settled) noexcept
