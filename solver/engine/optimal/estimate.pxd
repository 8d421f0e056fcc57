cimport cython

from sokoscope.solver.engine.optimal.costs cimport Costs
from sokoscope.solver.engine.optimal.matching cimport RepairedMatching
from sokoscope.solver.engine.optimal.patterns cimport Patterns
from sokoscope.solver.engine.optimal.survey cimport Survey
from sokoscope.solver.engine.optimal.walls cimport Walls

cdef int INFINITE, LARGEST_GROUP, MOST_BYTES, SET_BITS
cdef long long NEVER


@cython.final
cdef class Estimate:
    cdef Costs costs
    cdef RepairedMatching matching
    cdef Walls walls
    cdef Patterns patterns
    cdef Survey survey
    cdef bint wants_patterns, penalties
    cdef readonly int surveyed
    cdef int matched
    cdef long long due, room

    cdef bint prepare(self) except -1
    cdef int match(self) except -1
    cdef int measure(self) except -1
    cdef int improve(self) except -1
    cdef int _schedule(self) except -1
