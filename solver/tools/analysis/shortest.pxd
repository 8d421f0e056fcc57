from sokoscope.solver.tools.analysis.state_counter cimport StateCounter

cdef int INFINITE, NONE


cdef class ShortestSolutions(StateCounter):
    cdef readonly int links
    cdef int capacity, untallied
    cdef int* child
    cdef int* changes
    cdef int* source
    cdef int* first_link
    cdef unsigned short* box
    cdef unsigned char* direction
    cdef list ways

    cdef int _best_link(self, int node, int last_box) noexcept
    cdef int _changes_after(self, int link, int last_box) noexcept
    cdef int _landing(self, int link) noexcept
