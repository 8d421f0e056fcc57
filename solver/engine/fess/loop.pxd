cimport cython

from sokoscope.solver.engine.fess.objectives.base cimport Objective
from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.fess.cells cimport Cells
from sokoscope.solver.engine.fess.deadlock_tests cimport DeadlockTests
from sokoscope.solver.engine.fess.meeting cimport Trail
from sokoscope.solver.engine.fess.moves cimport MacroMoves
from sokoscope.solver.engine.fess.shortlist cimport Shortlist
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.textbook.nodes cimport Nodes
from sokoscope.solver.engine.textbook.reached cimport StateTable
from sokoscope.solver.engine.walk cimport Walk

cdef int EXHAUSTED, NONE, SEARCHING, SOLVED, MEETING
cdef long long OWNERS


@cython.final
cdef class Fess:
    cdef Board board
    cdef WorkingPosition position
    cdef DeadlockTests guard
    cdef Walk walk
    cdef MacroMoves moves
    cdef readonly Objective aim
    cdef readonly Nodes nodes
    cdef StateTable reached
    cdef readonly Cells cells
    cdef Shortlist shortlist
    cdef Trail own_trail, other_trail
    cdef int number, capacity
    cdef readonly int status, best_node
    cdef readonly long long best_score, latest_score, met, generated, new, duplicates, dead
    cdef long long* path_best
    cdef int* cell
    cdef int* next_entry
    cdef int* last_entry
    cdef unsigned char* has_more

    cpdef run(self, long long budget, long long until_work)
    cdef bint _take_turn(self) except -1
    cdef void _load(self, int node) noexcept
    cdef bint _admit(self, int parent, int weight, int source, int target, int advisor) except -1
    cdef int _reserve(self) except -1
    cdef int _list_moves(self) except -1
    cdef int _shortlist(self, int node) except -1
    cdef int _refill(self, int node) except -1
    cdef void _enqueue(self, int node) noexcept
    cdef int _move_onto_trail(self) noexcept
