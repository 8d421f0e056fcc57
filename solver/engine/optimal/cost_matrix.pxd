cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.optimal.box_states cimport BoxStates
from sokoscope.solver.engine.terrain.lone_box cimport LoneBox

cdef int FAR, NONE


@cython.final
cdef class CostMatrix:
    cdef Board board
    cdef BoxStates box_states
    cdef LoneBox lone
    cdef bint backward
    cdef list targets, origins
    cdef int count, measured
    cdef long long page_size, used, capacity
    cdef unsigned short* table

    cdef int prepare(self) except -1
    cdef long long add_page(self, LoneBox lone) except *
    cdef int _measure(self, LoneBox lone, long long page, int target) except -1
