cimport cython

from sokoscope.solver.engine.memory cimport Arena

cdef int MOST_CELLS, NONE
cdef long long ABSENT


@cython.final
cdef class PositionRecord:
    cdef Arena arena
    cdef int* cells
    cdef readonly int number
    cdef int word, count, why
    cdef long long g, h, f, node

    cdef void clear(self) noexcept
    cdef void add_cell(self, int row, int column) noexcept
