cimport cython

from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.walk cimport Walk

cdef int BOX, FREE


@cython.final
cdef class Region:
    cdef WorkingPosition position
    cdef Walk walk
    cdef int count
    cdef int* stack
    cdef int* squares
    cdef int* order
    cdef int* came_from
    cdef int* low
    cdef int* last
    cdef int* first

    cdef void explore(self, int root) noexcept
    cdef int first_after_push(self, int box, int direction) noexcept
    cdef int _first_of_piece(self, int square, int blocked) noexcept
    cdef int _first_of_other_region(self, int square, int blocked) noexcept
