cimport cython

from sokoscope.solver.engine.optimal.reached cimport ReachedPositions

cdef int NONE


@cython.final
cdef class Mirrors:
    cdef ReachedPositions reached
    cdef int count
    cdef unsigned short* images
    cdef unsigned short* boxes

    cdef bint is_covered(self, unsigned short* boxes, int player, int g) except -1
