cimport cython

from sokoscope.solver.engine.recorded.entries cimport Entries
from sokoscope.solver.engine.recorded.marks cimport WaitingLines
from sokoscope.solver.engine.recorded.parents cimport Parents
from sokoscope.solver.engine.recorded.places cimport Places
from sokoscope.solver.engine.recorded.record cimport PositionRecord

cdef int CHEAPER, DUPLICATE, EXPAND, GENERATED, INFINITE, MOST_COMPARED, MOST_GOALS, NEW, NONE, START
cdef long long ABSENT, UNIT


@cython.final
cdef class Linker:
    cdef readonly Places places
    cdef readonly Entries entries
    cdef readonly Parents parents
    cdef WaitingLines waiting
    cdef PositionRecord start, line
    cdef public bint counts_moves
    cdef readonly list rounds, goals
    cdef readonly bint lists_successors, informed
    cdef bint tells_squares_apart, depth_first

    @cython.locals(entry=cython.int)
    cpdef int restart(self) except -1
    cpdef bint round_has_begun(self) noexcept
    cdef int add(self, PositionRecord line) except -1
    cdef bint follows(self, PositionRecord line) except -1
    cpdef int holder_of(self, PositionRecord line) except? -1
    cdef int _enter(self, PositionRecord line) except? -1
    cdef int _start_round(self) except -1
    cdef int _add_expansion(self, int spot) except -1
    cdef int _add_successor(self, int spot) except -1
    cdef int _write(self, int spot) noexcept
    @cython.locals(cost=cython.int)
    cdef void _link(self, int entry, int parent) noexcept
    cdef void _continue(self, int entry, int origin) noexcept
    cdef void _set_cost(self, int entry, int otherwise) noexcept
    @cython.locals(verdict=cython.int)
    cdef int _judge(self, int origin, int entry) except -1
    cdef int _twin(self, int spot) noexcept
    cdef int _holder(self, int* holders, int place) noexcept
    cdef int _keep(self, int origin) except -1
    cdef void _leave_frontier(self, int origin, int step) noexcept
    cdef int _waiting_node(self, int spot) noexcept
    @cython.locals(entry=cython.int, is_first=cython.bint, untold=cython.bint)
    cdef int _told_before(self, int spot, int parent) noexcept
    cdef bint _starts_over(self, int spot) noexcept
    cdef bint _is_start(self, int spot) noexcept
