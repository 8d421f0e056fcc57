cimport cython

from sokoscope.solver.engine.memory cimport Arena

cdef int INFINITE


@cython.final
cdef class Fractions:
    cdef Arena arena
    cdef list values
    cdef dict places

    @cython.locals(whole=cython.int)
    cdef int pack(self, double estimate) except? -1
    cpdef double unpack(self, int packed) noexcept
