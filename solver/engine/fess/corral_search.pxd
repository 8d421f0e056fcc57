cimport cython

from sokoscope.solver.engine.fess.pocket cimport PocketSearch
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.terrain.areas cimport Areas

cdef int BOX, FIRST_BUDGET, POCKET_BOXES, REMEMBERED, STUCK, UNKNOWN


@cython.final
cdef class CorralSearch(PocketSearch):
    cdef WorkingPosition position
    cdef Areas areas
    cdef int area
    cdef long long visit
    cdef long long* chosen
    cdef long long* questions
    cdef int* verdicts

    cdef bint finds_deadlock(self) except -1
    cdef bint _is_dead(self, int area) except -1
    cdef bint _gather(self, int area) noexcept
    @cython.locals(is_new=cython.bint)
    cdef void _choose(self, int square) noexcept
