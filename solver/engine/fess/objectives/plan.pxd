cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.terrain.lone_box cimport LoneBox
from sokoscope.solver.engine.walk cimport Walk

cdef int INFINITE, NONE


@cython.final
cdef class Plan:
    cdef Board board
    cdef LoneBox lone
    cdef readonly list steps
    cdef readonly int length, leftovers
    cdef int* origin
    cdef int* destination
    cdef unsigned char* filled
    cdef unsigned char* out_of_plan
    cdef int* escape
    cdef int* nearness

    @cython.locals(row=cython.int, stays=cython.bint)
    cpdef _fill(self)
    @cython.locals(row=cython.int)
    cdef list _walls(self, int stage)
    cdef int _next_sealing(self, int stage) noexcept
    @cython.locals(row=cython.int, zone=cython.int)
    cpdef _find_out_of_plan(self)
