cimport cython

from sokoscope.solver.engine.recorded.census cimport Census
from sokoscope.solver.engine.textbook.loop cimport BestFirstLoop, Observer
from sokoscope.solver.search.inspect.debugging.ancestors cimport Ancestors

cdef int CHEAPER, DUPLICATE, INFINITE, NEW, NONE, PRUNED, SOLVED, WAITING


@cython.final
cdef class Lookout(Observer):
    cdef Ancestors ancestors
    cdef readonly int distance
    cdef dict kept, fates

    @cython.locals(node=cython.int)
    cpdef dict conclude(self, BestFirstLoop search)
    cdef bint _is_nearest(self, int entry) noexcept
    cdef void _note(self, BestFirstLoop search, int move, long long node_id, int entry) noexcept
    @cython.locals(node=cython.int)
    cpdef list scan(self, Census census, int step, int first, int end)
