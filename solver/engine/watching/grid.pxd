cimport cython

from sokoscope.solver.engine.memory cimport Arena


@cython.final
cdef class Grid:
    cdef Arena arena
    cdef int rows, columns
    cdef readonly int row_shift, column_shift
    cdef long long* counts

    cdef void add(self, long long row, long long column, int amount) noexcept
    cdef void _merge(self, int row_shift, int column_shift) noexcept
