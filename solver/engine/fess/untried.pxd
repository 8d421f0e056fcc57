cimport cython

from sokoscope.solver.engine.fess.moves cimport MacroMoves
from sokoscope.solver.engine.memory cimport Arena

cdef int BATCH, MOST_ADVISORS, NONE, UNADVISED


@cython.final
cdef class UntriedMoves:
    cdef Arena arena
    cdef MacroMoves moves
    cdef int count, capacity
    cdef int* chosen
    cdef int* next_entry
    cdef int* last_entry
    cdef unsigned char* has_more
    cdef unsigned short* box
    cdef unsigned short* target
    cdef unsigned short* player
    cdef unsigned short* move
    cdef unsigned char* advisor
    cdef long long* score

    cdef int resize(self, int nodes) except -1
    cdef int reserve_batch(self) except -1
    cdef void clear(self, int node) noexcept
    cdef int peek(self, int node) noexcept
    cdef int pop(self, int node) noexcept
    cdef bint needs_batch(self, int node) noexcept
    cdef void add_advised(self, int first, int move, int advisor) noexcept
    @cython.locals(after=cython.int)
    cdef void add_batch(self, int node, int first) noexcept
    cdef void _write(self, int entry, int move, int advisor) noexcept
