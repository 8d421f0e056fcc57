cimport cython

from sokoscope.solver.engine.memory cimport Arena

cdef int INFINITE, NEW, NONE
cdef long long ABSENT, ENDLESS, UNIT


@cython.final
cdef class Entries:
    cdef Arena arena
    cdef readonly int count, nodes, steps
    cdef int capacity, step_capacity, long_count, long_capacity
    cdef int* number
    cdef int* step
    cdef unsigned char* word
    cdef int* spot
    cdef int* g
    cdef int* h
    cdef int* f
    cdef unsigned short* why
    cdef int* origin
    cdef int* parent
    cdef int* twin
    cdef unsigned short* entered
    cdef unsigned char* direction
    cdef unsigned char* rooted
    cdef int* depth
    cdef int* cost
    cdef unsigned char* verdict
    cdef int* sequel
    cdef int* joins
    cdef int* leaves
    cdef int* origins
    cdef int* expansions
    cdef int* last
    cdef long long* long_values

    cdef int reserve(self) except -1
    cdef int add(self, int word, int spot) noexcept
    cdef void add_node(self, int entry) noexcept
    @cython.locals(low=cython.int, high=cython.int, middle=cython.int)
    cpdef int nodes_before(self, int entry) noexcept
    cdef int pack(self, long long value) noexcept
    cdef long long unpack(self, int packed) noexcept
    cdef int _resize(self, int capacity) except -1


cpdef object as_number(long long value)
