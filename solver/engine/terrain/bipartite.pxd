cimport cython

from sokoscope.solver.engine.memory cimport Arena


@cython.final
cdef class BipartiteMatching:
    cdef Arena arena
    cdef long long taken, tried
    cdef long long* owner

    cdef void clear(self) noexcept
    cdef bint add(self, long long choices) noexcept
    cdef bint _place(self, long long choices) noexcept
