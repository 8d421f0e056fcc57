cimport cython

from sokoscope.solver.engine.deadlocks.base cimport Rule
from sokoscope.solver.engine.heuristics.base cimport Heuristic
from sokoscope.solver.engine.memory cimport Arena
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.textbook.fractions cimport Fractions

cdef int NEW, NONE, PRUNED


@cython.final
cdef class Evaluator:
    cdef WorkingPosition position
    cdef readonly Heuristic heuristic
    cdef readonly list rules
    cdef readonly Fractions fractions
    cdef Rule local_rules, whole_board_rules
    cdef Arena memo_arena
    cdef long long asked, known, memo_size
    cdef int h
    cdef unsigned char* memo_verdicts
    cdef int* memo_estimates

    cdef void rewind(self) noexcept
    cdef int local_verdict(self) except -1

    @cython.locals(verdict=cython.int, estimate=cython.double)
    cdef int evaluate(self) except -1
    cdef int _first_verdict(self, Rule rule) except -1

    @cython.locals(rule=Rule)
    cdef _chain(self)
