cimport cython

from sokoscope.solver.engine.memory cimport Arena


@cython.final
cdef class Axis:
    cdef int bins, shift
    cdef long long lowest, highest

    cdef bint covers(self, long long value) noexcept
    cdef void extend(self, long long value) noexcept
    cdef int place(self, long long value) noexcept
    cdef list starts(self)


@cython.final
cdef class Histogram:
    cdef Arena arena
    cdef Axis rows, columns
    cdef long long* counts

    cdef void add(self, long long row, long long column, int amount) noexcept
    cdef int _index(self, long long row, long long column) noexcept
    cdef void _grow(self, long long row, long long column) noexcept
