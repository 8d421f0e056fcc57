cimport cython

from sokoscope.solver.engine.optimal.cost_matrix cimport CostMatrix
from sokoscope.solver.engine.position cimport WorkingPosition

cdef int FAR, INFINITE, NONE
cdef long long UNREACHED


@cython.final
cdef class RepairedMatching:
    cdef CostMatrix costs
    cdef WorkingPosition position
    cdef int count, unplaced
    cdef long long page, mark
    cdef int* state
    cdef int* waiting
    cdef int* holder
    cdef int* held
    cdef int* via
    cdef int* order
    cdef long long* price
    cdef long long* marked
    cdef long long* slack

    cdef int total_cost(self, long long page) except -1
    @cython.locals(turned=cython.int)
    cdef int begin(self, long long page) except -1
    cdef int least_rise(self, int box, int state) noexcept
    cdef long long lowest(self, long long page, int state) noexcept
    cdef long long _reduced_cost(self, int state) noexcept
    cdef bint _holds_cheapest(self, int state) noexcept
    cdef bint place_next(self) except -1
    cdef void _augment(self, int newcomer, int settled) noexcept
