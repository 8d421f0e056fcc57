cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.hash_tables cimport NodeTable
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.recorded.bit_region cimport BitRegion
from sokoscope.solver.engine.textbook.loop cimport BestFirstLoop

cdef int NONE


@cython.final
cdef class Ancestors:
    cdef readonly Board board
    cdef readonly int count, pulled
    cdef readonly long long width
    cdef public bint unreachable
    cdef int capacity
    cdef unsigned short* boxes
    cdef unsigned short* first
    cdef unsigned short* source
    cdef unsigned short* target
    cdef int* toward
    cdef int* distance
    cdef NodeTable table
    cdef BitRegion region, pulling_region
    cdef WorkingPosition position

    @cython.locals(key=cython.longlong, first=cython.int)
    cdef int find(self, unsigned short* states, long long offset, int player) noexcept
    cdef int find_successor(self, BestFirstLoop search, int move) noexcept
    @cython.locals(source=cython.int, target=cython.int, player=cython.int)
    cdef void _pull_from(self, int entry) noexcept
    cdef int _keep_draft(self, int player, int toward, int source, int target) noexcept
    cdef bint _has_boxes(self, int entry, unsigned short* states, long long offset) noexcept
    cdef int _reserve(self, int more) except -1
