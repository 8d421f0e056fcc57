cimport cython

from sokoscope.solver.engine.memory cimport Arena

cdef int FIRST_SIZE, NONE


@cython.final
cdef class Table:
    cdef Arena arena
    cdef int size, count
    cdef long long* pairs

    cdef int clear(self) except -1
    cdef int claim(self, long long key, int number) except -2
    cdef int _rebuild(self, int size, int kept) except -1
