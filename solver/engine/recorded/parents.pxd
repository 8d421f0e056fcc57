cimport cython

from sokoscope.solver.engine.hash_tables cimport NodeTable
from sokoscope.solver.engine.recorded.entries cimport Entries
from sokoscope.solver.engine.recorded.marks cimport Sightings
from sokoscope.solver.engine.recorded.places cimport Places

cdef int BOX, FREE, NONE


@cython.final
cdef class Parents:
    cdef Places places
    cdef Entries entries
    cdef Sightings spots, states
    cdef long long* keys
    cdef int round_start, best
    cdef readonly bint walks
    cdef bint leaps, wants_latest

    cdef int find(self, int spot, bint latest) noexcept
    cdef void _undo_steps(self) noexcept
    @cython.locals(count=cython.int, box=cython.int, source=cython.int)
    cdef void _undo_pushes(self) noexcept
    @cython.locals(better=cython.bint)
    cdef void _try_all(self, NodeTable table, long long key, Sightings seen, bint one_step) noexcept
    cdef void _try(self, int entry, bint one_step) noexcept
