from sokoscope.solver.engine.position cimport WorkingPosition

cdef int FREE


cdef class Walk:
    cdef WorkingPosition position
    cdef int count, first
    cdef int* squares
    cdef unsigned short* reached

    cdef void flood(self, int start) noexcept
    cdef void flood_until(self, int start, int end) noexcept
    cdef int steps_to(self, int square) noexcept
    cdef list directions_to(self, int square)
