cimport cython

from sokoscope.solver.engine.memory cimport Arena

cdef int NONE


@cython.final
cdef class Sightings:
    cdef Arena arena
    cdef int capacity
    cdef int* earliest
    cdef int* latest
    cdef int* holder

    cdef int reserve(self, int places) except -1
    cdef void expand(self, int place, int entry, int round_start) noexcept


@cython.final
cdef class WaitingLines:
    cdef Arena arena
    cdef int spots, entries
    cdef int* oldest
    cdef int* newest
    cdef int* older
    cdef int* newer

    cdef int reserve(self, int spots, int entries) except -1
    cdef void add(self, int spot, int entry) noexcept
    cdef void remove(self, int spot, int entry) noexcept
    cdef void _join(self, int spot, int older, int newer) noexcept
