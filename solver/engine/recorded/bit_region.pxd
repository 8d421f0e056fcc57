cimport cython

from sokoscope.solver.engine.board cimport Board

cdef int SET_BITS


@cython.final
cdef class BitRegion:
    cdef Board board
    cdef int across, words, top
    cdef int* word_of
    cdef long long* bit_of
    cdef long long* floor
    cdef long long* free
    cdef long long* region
    cdef int* stack
    cdef unsigned char* stacked

    @cython.locals(index=cython.longlong)
    cdef void flood(self, unsigned short* boxes, long long offset, int count, int player) noexcept
    cdef bint has(self, int square) noexcept
    @cython.locals(word=cython.int, square=cython.int)
    cdef int first(self) noexcept
    @cython.locals(free=cython.longlong, shift=cython.int)
    cdef void _grow(self, int word, long long seeds) noexcept
