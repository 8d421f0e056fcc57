cimport cython

from sokoscope.solver.engine.heap cimport BinaryHeap
from sokoscope.solver.engine.textbook.nodes cimport Nodes
from sokoscope.solver.engine.textbook.priority cimport Priority

cdef int H_BITS, NONE, SUPERSEDED


cdef class Frontier:
    cdef Nodes nodes

    cdef int clear(self) except -1
    cdef int reserve(self, int more) except -1
    cdef void add_from(self, int first) noexcept
    cdef int first(self) noexcept
    cdef void pop(self) noexcept


@cython.final
cdef class Queue(Frontier):
    cdef int head


cdef class Stack(Frontier):
    cdef bint low_h_first, newest_first
    cdef int count, capacity
    cdef int* entries

    cdef int _resize(self, int capacity) except -1
    cdef bint _leaves_later(self, int newer, int older) noexcept


@cython.final
cdef class Heap(Frontier):
    cdef Priority priority
    cdef BinaryHeap heap
    cdef bint low_h_first
    cdef int capacity

    cdef int _resize(self, int capacity) except -1
