cimport cython

from sokoscope.solver.engine.board cimport Board

cdef int BOX, FREE, NONE, WALL


@cython.final
cdef class WorkingPosition:
    cdef dict __dict__
    cdef readonly Board board
    cdef readonly int box_count, player
    cdef int moved, source, target, player_before
    cdef long long key, serial
    cdef unsigned short* boxes
    cdef unsigned char* cells

    cdef void resize(self, int box_count) noexcept
    cdef void load(self, unsigned short* states, long long offset, int player) noexcept
    cdef void play(self, int box, int entered, int direction) noexcept
    cdef void carry(self, int box, int target) noexcept
    cdef void undo(self) noexcept
    cpdef int box(self, int number) noexcept
    cdef long long zobrist_key(self, int player) noexcept
    cdef void write_boxes(self, unsigned short* into, long long offset) noexcept
