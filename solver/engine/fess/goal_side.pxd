cimport cython

from sokoscope.solver.engine.fess.subset_search cimport SubsetSearch
from sokoscope.solver.engine.terrain.frozen cimport FrozenWalls

cdef int BOX, FREE, WALL, BUDGET, STUCK, ROW, REMEMBERED


@cython.final
cdef class GoalSide(SubsetSearch):
    cdef FrozenWalls frozen
    cdef int written
    cdef long long* questions
    cdef unsigned short* layouts

    cdef bint finds_deadlock(self) except -1
    cdef void _explore(self, int row) except *
    cdef bint _clears_from(self, list goals, int player) except -1
