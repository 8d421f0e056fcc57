cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.optimal.estimate cimport Estimate
from sokoscope.solver.engine.optimal.fill_order cimport FillOrder
from sokoscope.solver.engine.optimal.frontier cimport BucketFrontier
from sokoscope.solver.engine.optimal.mirrors cimport Mirrors
from sokoscope.solver.engine.optimal.moves cimport Pulls
from sokoscope.solver.engine.optimal.stances cimport Stances
from sokoscope.solver.engine.optimal.store cimport Store
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.terrain.areas cimport Areas

cdef int FREE, INFINITE, LARGEST_MIRROR, MOST_STAGES, NONE

cdef int _length(int move) noexcept


@cython.final
cdef class Front:
    cdef Board board
    cdef Stances stances
    cdef WorkingPosition position
    cdef Areas areas
    cdef Store store, other
    cdef readonly Estimate estimate
    cdef Pulls moves
    cdef BucketFrontier frontier
    cdef FillOrder order
    cdef Mirrors mirrors
    cdef list roots, starts
    cdef readonly bint backward
    cdef bint by_order, by_changes, by_mirrors, is_ready
    cdef int stages
    cdef readonly int bound, latest
    cdef public int upper
    cdef public object ends
    cdef readonly long long expanded, generated, new, cheaper, duplicates, dead, too_long
    cdef long long searched
    cdef unsigned short* draft

    cdef list _final_players(self)
    cpdef meet(self, Front other)
    cpdef run(self, long long budget, long long until_work)
    cdef void _prepare(self) except *
    cdef int _find_mirrors(self) except -1
    cdef void _take_turn(self) except *
    @cython.locals(count=cython.int)
    cdef int _play(self, int parent, int move) noexcept
    cdef int _admit(self, int key) except -1
    cdef void _link(self, int node, int parent, int move, int g) noexcept
    cdef int _resume(self, int node) except -1
    @cython.locals(is_placed=cython.bint)
    cdef int _look_across(self, int node, int key) except -1
    cdef void _consider(self, int node) except *
    @cython.locals(weight=cython.int)
    cdef int _expand(self, int node) except -1
    cdef int _cell(self) noexcept
