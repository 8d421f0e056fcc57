from sokoscope.solver.engine.textbook.reached cimport Reached

cdef int NONE


cdef class KeyedTable(Reached):
    cdef object key_of, sought
    cdef dict by_key
    cdef long long weighed, charged


cdef class KeyedPath(KeyedTable):
    cdef list by_node
