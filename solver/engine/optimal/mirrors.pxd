cimport cython

from sokoscope.solver.engine.optimal.store cimport Store

cdef int NONE


@cython.final
cdef class Mirrors:
    cdef Store store
    cdef int count
    cdef unsigned short* images
    cdef unsigned short* boxes

    cdef bint is_covered(self, unsigned short* boxes, int player, int g) except -1
