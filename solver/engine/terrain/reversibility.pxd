cimport cython

from sokoscope.solver.engine.terrain.lone_box cimport LoneBox

cdef int INFINITE


@cython.final
cdef class Reversibility:
    cdef LoneBox lone
    cdef int size
    cdef unsigned char* known
    cdef unsigned char* possible

    cdef int row(self, int source) except -1
