cimport cython

from sokoscope.solver.engine.optimal.cost_matrix cimport CostMatrix
from sokoscope.solver.engine.terrain.frozen cimport FrozenBoxes
from sokoscope.solver.engine.terrain.lone_box cimport LoneBox

cdef int ALLOWANCE, DEAREST_PAGE


@cython.final
cdef class FrozenCosts(FrozenBoxes):
    cdef CostMatrix costs
    cdef LoneBox lone
    cdef dict pages
    cdef long long page_work, members, page, earned
    cdef long long* goal_bit

    @cython.locals(members=cython.longlong)
    cdef long long find_page(self) except *
