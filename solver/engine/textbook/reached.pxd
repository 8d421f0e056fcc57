cimport cython

from sokoscope.solver.engine.memory cimport Arena
from sokoscope.solver.engine.textbook.nodes cimport Nodes

cdef int HASH_BITS, NONE, PATH_BUCKETS, START_BITS


cdef class Reached:
    cdef Arena arena
    cdef Nodes nodes

    cdef int clear(self) except -1
    cdef int reserve(self, int more) except -1
    cdef void prefetch(self, long long key) noexcept
    cdef int find(self, long long key) noexcept
    cdef void add(self, int node) noexcept
    cdef void enter(self, int node, long long key) noexcept


@cython.final
cdef class StateTable(Reached):
    cdef int bits, hash
    cdef long long count, mask, slot
    cdef int* slots

    cdef int _rebuild(self, int bits) except -1
    cdef long long _home(self, int hash) noexcept


@cython.final
cdef class CurrentPath(Reached):
    cdef int length, capacity
    cdef int* heads
    cdef int* buckets
    cdef int* path
    cdef int* earlier
