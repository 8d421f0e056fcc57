cimport cython

from sokoscope.solver.engine.board cimport Board
from sokoscope.solver.engine.position cimport WorkingPosition
from sokoscope.solver.engine.textbook.frontier cimport Frontier
from sokoscope.solver.engine.textbook.evaluator cimport Evaluator
from sokoscope.solver.engine.textbook.moves cimport Moves
from sokoscope.solver.engine.textbook.nodes cimport Nodes
from sokoscope.solver.engine.textbook.priority cimport Priority
from sokoscope.solver.engine.textbook.reached cimport Reached

cdef long long NO_PRIORITY, WORK_AT_A_TIME
cdef int INFINITE, NONE
cdef int NEW, CHEAPER, DUPLICATE, PRUNED
cdef int WAITING, EXPANDED, OVER_THRESHOLD, TOO_DEEP, SUPERSEDED
cdef int SEARCHING, SOLVED, EXHAUSTED, DEAD_START, NODE_LIMIT

cdef class BestFirstLoop


cdef class Observer:
    cdef void started(self, BestFirstLoop search) noexcept
    cdef void dropped(self, BestFirstLoop search, int node) noexcept
    cdef bint expanded(self, BestFirstLoop search) noexcept


cdef class BestFirstLoop:
    cdef readonly Board board
    cdef readonly WorkingPosition position
    cdef readonly Moves moves
    cdef readonly Evaluator evaluator
    cdef readonly Nodes nodes
    cdef readonly Frontier frontier
    cdef readonly Priority priority
    cdef Reached reached
    cdef public Observer observer
    cdef bint reopens, admissible, order_is_proof, tests_early
    cdef long long node_limit
    cdef int depth_limit

    cdef readonly int status, waiting, lower_bound, lowest_too_deep, over_threshold
    cdef readonly long long expanded, generated, next_id
    cdef readonly double threshold
    cdef readonly object deadlock
    cdef long long* tally

    cdef readonly int early_goal
    cdef readonly int node, depth, g, h, successor_count
    cdef readonly long long node_id
    cdef readonly double f
    cdef readonly bint midway
    cdef bint paused
    cdef int first_child
    cdef int* verdicts
    cdef int* players
    cdef int* estimates
    cdef long long* zobrist_keys
    cdef long long* twin_ids

    cpdef run(self, long long budget)
    cdef int _expand(self, int node) except -1
    cdef int _prune_locally(self, int move) except -1
    cdef void _generate_successors(self) except *
    cdef void _join_frontier(self) noexcept
    cdef int _generate(self, int move) except -1
    cdef bint _is_cheaper_than(self, int twin, int g) noexcept
    cdef void _supersede(self, int twin) noexcept
    cdef int _add_start(self) except -1
    cdef int _estimate_start(self) except? -1
    cdef int _first_in_frontier(self) except -2
    cdef int _start_next_round(self) except -1
    cdef int _stage_of(self, int node) noexcept

    @cython.locals(whole=cython.int)
    cdef int _least_left(self, int h) noexcept
    cdef int _reserve_memory(self) except -1
    cdef void _pop(self, int node) noexcept
    cdef void _load(self, int node) noexcept
    cdef double _f_of(self, int node) noexcept
    cdef void _raise_lower_bound(self, int node) noexcept
    cdef double _least_f_left(self, int node) noexcept
