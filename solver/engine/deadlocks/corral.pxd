cimport cython

from sokoscope.solver.engine.deadlocks.base cimport Rule
from sokoscope.solver.engine.deadlocks.fence cimport Fence
from sokoscope.solver.engine.walk cimport Walk

cdef int FREE, REMEMBERED


@cython.final
cdef class Corral(Rule):
    cdef Walk walk, area
    cdef Fence fence
    cdef long long visit
    cdef long long* visited
    cdef long long* harmless

    cdef bint _is_sealed(self) except -1
