cimport cython

from sokoscope.solver.engine.heap cimport BinaryHeap
from sokoscope.solver.engine.textbook.fractions cimport Fractions
from sokoscope.solver.engine.textbook.nodes cimport Nodes
from sokoscope.solver.engine.textbook.priority cimport Priority

cdef int ENTRY_BYTES, H_BITS, NONE, SUPERSEDED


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
    cdef Fractions fractions
    cdef bint low_h_first, newest_first
    cdef int count, capacity
    cdef int* entries

    cdef int _resize(self, int capacity) except -1
    cdef bint _leaves_later(self, int newer, int older) noexcept


@cython.final
cdef class Heap(Frontier):
    cdef Priority priority
    cdef BinaryHeap heap
    cdef list fractional
    cdef bint low_h_first
    cdef int capacity, charged

    cdef int _resize(self, int capacity) except -1
    cdef int _charge(self, int entries) except -1
    cdef bint _fraction_is_first(self) noexcept
    cdef tuple _entry(self, int node)
