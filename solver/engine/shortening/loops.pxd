cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.shortening.table cimport Table

cdef int NONE, PUSHES_A_STEP


@cython.final
cdef class LoopCutter:
    cdef Board board
    cdef list pushes
    cdef readonly list kept
    cdef Table table
    cdef int* first_visit
    cdef int cursor
    cdef long long key

    @cython.locals(entered=int, direction=int)
    cdef int _read_push(self) except -1
