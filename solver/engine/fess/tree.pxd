cimport cython

from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.textbook.nodes cimport Nodes

cdef int NONE


@cython.final
cdef class SearchTree:
    cdef WorkingPosition position
    cdef readonly Nodes nodes
    cdef int* weight
    cdef int* cell
    cdef long long* best_on_path
    cdef unsigned short* source
    cdef unsigned short* target
    cdef unsigned char* advisor

    cdef int resize(self, int capacity) except -1
    cdef int add(self, int parent, int weight) noexcept
    cdef void set_move(self, int node, int source, int target, int advisor) noexcept
    cdef int square_of_box(self, int node, int box) noexcept
    cdef void load(self, int node) noexcept
    cdef void play(self, int node, int box, int target, int player) noexcept
