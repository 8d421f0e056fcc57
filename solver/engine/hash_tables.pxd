cimport cython

from sokoscope.solver.engine.memory cimport Arena

cdef int HASH_BITS, NONE, START_BITS


@cython.final
cdef class NodeTable:
    cdef Arena arena
    cdef int bits, hash
    cdef long long count, mask, slot
    cdef int* slots

    cdef int clear(self) except -1
    cdef int grow(self) except -1
    cdef void prefetch(self, long long key) noexcept
    cdef int first(self, long long key) noexcept
    cdef int next(self) noexcept
    cdef void put(self, int node) noexcept
    cdef int _probe(self, long long slot) noexcept
    cdef long long _home(self, int hash) noexcept
    cdef int _rebuild(self, int bits) except -1


@cython.final
cdef class KeyTable:
    cdef Arena arena
    cdef readonly long long count
    cdef long long size
    cdef long long* slots

    cdef int clear(self) except -1
    cdef long long find(self, long long key) noexcept
    cdef long long claim(self, long long key, long long number) except *
    cdef long long _probe(self, long long key) noexcept
    cdef int _rebuild(self, long long size) except -1
