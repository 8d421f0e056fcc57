cimport cython

from sokoscope.solver.engine.recorded.census cimport Census
from sokoscope.solver.engine.textbook.loop cimport BestFirstLoop, Observer
from sokoscope.solver.search.inspect.debugging.ancestors cimport Ancestors

cdef int AT_BOX, AT_RULE, AT_F, AT_DEPTH, AT_REOPENED, AT_POSITION
cdef int CHEAPER, EXPAND, EXPANDED, NONE, PRUNED, START


@cython.final
cdef class Tripwire(Observer):
    cdef int kind, square
    cdef double value
    cdef Ancestors position
    cdef public set rules
    cdef public Observer recorder
    cdef readonly long long hit

    cdef bint _move_meets(self, BestFirstLoop search, int move) noexcept
    @cython.locals(found=cython.int, later=cython.int, node=cython.int, sooner=cython.bint)
    cpdef int scan(self, Census census, int since, int step) except -2
    cdef bint _expansion_meets(self, Census census, int entry) noexcept
    cdef bint _line_meets(self, Census census, int origin) noexcept
