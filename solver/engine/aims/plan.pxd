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
    cdef unsigned char* doomed
    cdef int* escape
    cdef int* nearness
