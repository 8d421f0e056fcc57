cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.hash_tables cimport KeyTable

cdef int NONE, PUSHES_A_STEP


@cython.final
cdef class CycleCutter:
    cdef Board board
    cdef list pushes
    cdef readonly list kept
    cdef KeyTable table
    cdef int* first_visit
    cdef int cursor
    cdef long long key

    @cython.locals(entered=int, direction=int)
    cdef int _read_push(self) except -1
