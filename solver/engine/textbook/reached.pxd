cimport cython

from sokoscope.solver.engine.hash_tables cimport NodeTable
from sokoscope.solver.engine.memory cimport Arena
from sokoscope.solver.engine.textbook.nodes cimport Nodes

cdef int NONE, PATH_BUCKETS


cdef class Reached:
    cdef Arena arena
    cdef Nodes nodes

    cdef int clear(self) except -1
    cdef int reserve(self, int more) except -1
    cdef void prefetch(self, long long key) noexcept
    cdef int find(self, long long key) except -2
    cdef void add(self, int node) noexcept
    cdef void enter(self, int node, long long key) noexcept
    cdef void drop_finished(self, int node) noexcept


@cython.final
cdef class StateTable(Reached):
    cdef NodeTable table


@cython.final
cdef class CurrentPath(Reached):
    cdef int length, capacity
    cdef int* heads
    cdef int* buckets
    cdef int* path
    cdef int* earlier
