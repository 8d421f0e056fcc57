cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.hash_tables cimport NodeTable
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.recorded.bit_region cimport BitRegion
from sokoscope.solver.engine.walk cimport Walk

cdef int BOX, FREE, NONE


@cython.final
cdef class Places:
    cdef readonly Board board
    cdef long long width, impossible_size, impossible_capacity
    cdef int count, capacity, flooded_there, entered, direction
    cdef bint flooded, one_step
    cdef unsigned short* boxes
    cdef unsigned short* player
    cdef unsigned short* first
    cdef int* state
    cdef int* impossible
    cdef unsigned char* walled_off
    cdef NodeTable by_spot, by_boxes
    cdef WorkingPosition here, there
    cdef BitRegion region_here, region_there
    cdef Walk walk

    cdef int reserve(self, int cell_count) except -1
    cdef int enter(self, int* cells, int cell_count) noexcept
    cdef bint is_goal(self) noexcept
    cdef bint reaches(self, int square) noexcept
    @cython.locals(source=cython.int, shift=cython.int, gone=cython.int, box=cython.int)
    cdef bint leads_here(self, int spot) noexcept
    cdef bint steps_here(self, int spot) noexcept
    cdef int moves_from(self, int spot) noexcept
    @cython.locals(start=cython.int, at=cython.int)
    cdef list cells_of(self, int spot)
    @cython.locals(offset=cython.longlong, place=cython.longlong, count=cython.int)
    cdef bint _draft(self, int* cells, int cell_count) noexcept
    cdef int _square(self, int row, int column) noexcept
    cdef int _keep_impossible(self, int* cells, int cell_count) noexcept
    cdef int _add(self) noexcept
    cdef bint _has_these_boxes(self, int spot) noexcept
    cdef int _direction_of(self, int shift) noexcept
    cdef void _flood(self) noexcept
    cdef bint _reached_from(self, int spot, int square) noexcept
