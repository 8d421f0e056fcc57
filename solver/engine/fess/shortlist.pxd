cimport cython

from sokoscope.solver.engine.fess.moves cimport MacroMoves
from sokoscope.solver.engine.memory cimport Arena

cdef int BATCH, MOST_ADVISORS, NONE


@cython.final
cdef class Shortlist:
    cdef Arena arena
    cdef MacroMoves moves
    cdef int count, capacity
    cdef int* chosen
    cdef unsigned short* box
    cdef unsigned short* target
    cdef unsigned short* player
    cdef unsigned short* move
    cdef unsigned char* advisor
    cdef long long* score

    cdef int reserve(self) except -1
    cdef void add_advised(self, int first, int move, int advisor) noexcept
    cdef bint add_batch(self, int after) noexcept
    cdef void _write(self, int entry, int move, int advisor) noexcept
