"""Builds the engine's search loop for some settings. It follows the algorithm's recipe."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import LETTERS
from sokoscope.solver.engine.context import Context
from sokoscope.solver.engine.heuristics.base import Heuristic
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.textbook.beam import Beam
from sokoscope.solver.engine.textbook.deepening import DeepeningLoop
from sokoscope.solver.engine.textbook.evaluator import Evaluator
from sokoscope.solver.engine.textbook.frontier import Frontier, Heap, Queue, Stack
from sokoscope.solver.engine.textbook.keyed import KeyedPath, KeyedTable
from sokoscope.solver.engine.textbook.loop import BestFirstLoop
from sokoscope.solver.engine.textbook.moves import ExactPushes, Moves, RegionPushes, Steps
from sokoscope.solver.engine.textbook.narrow import BeamLoop, ClimbingLoop, Forgetful
from sokoscope.solver.engine.textbook.nodes import Nodes
from sokoscope.solver.engine.textbook.parts import Parts
from sokoscope.solver.engine.textbook.priority import Priority
from sokoscope.solver.engine.textbook.reached import CurrentPath, Reached, StateTable
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.recipe import TextbookAlgorithm
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.trust import can_prove

_MOVES = {"region": RegionPushes, "exact": ExactPushes, "steps": Steps}
_LARGEST_COUNT = 2**30  # no search gets this deep, and the engine's integers hold it


def assemble(board: Board, settings: Settings, memo_size: int = 0) -> BestFirstLoop:
    algorithm = ALGORITHMS[settings.algorithm]
    assert isinstance(algorithm, TextbookAlgorithm)
    heuristic = settings.heuristic_choice
    admissible = (heuristic.admissible or not algorithm.informed) and can_prove(settings)
    position = WorkingPosition(board)
    context = Context(position)
    estimator = heuristic.build(context) if algorithm.informed else Heuristic(context)
    rules = [rule.build(context) for rule in settings.rule_choices]
    costly = algorithm.informed or any(rule.whole_board for rule in rules)
    evaluator = Evaluator(position, estimator, rules, memo_size if costly else 0)
    nodes = Nodes(board)
    priority = Priority(evaluator.fractions, **algorithm.weights(settings.weight))
    # Depth bounds the cost only if no move is free.
    free_moves = settings.state == "steps" and settings.cost == "pushes"
    f_bounds_cost = admissible and not (algorithm.formula == "depth" and free_moves)
    tests_early = settings.goal_test == "generated"
    reached = _reached(algorithm, settings, nodes, context)
    parts = Parts(
        position=position,
        moves=_moves(settings, position),
        evaluator=evaluator,
        nodes=nodes,
        reached=Forgetful(nodes, reached) if algorithm.narrow else reached,
        frontier=_frontier(algorithm, settings, nodes, priority),
        priority=priority,
        # Under a depth limit, a state first met too deep must get another chance.
        reopens=algorithm.reopens or (bool(settings.depth_limit) and not algorithm.narrow),
        admissible=admissible,
        order_is_proof=f_bounds_cost and algorithm.order_is_proof(tests_early),
        tests_early=tests_early,
        node_limit=min(settings.node_limit, _LARGEST_COUNT**2),
        depth_limit=min(settings.depth_limit, _LARGEST_COUNT),
    )
    if algorithm.frontier == "beam":
        return BeamLoop(parts, settings.beam_width)
    if algorithm.frontier == "single node":
        return ClimbingLoop(parts, settings.restarts, settings.seed)
    return DeepeningLoop(parts) if algorithm.deepens else BestFirstLoop(parts)


def _moves(settings: Settings, position: WorkingPosition) -> Moves:
    state, counts_walking = settings.state_choice, settings.cost == "moves"
    model = ("exact" if counts_walking else "region") if state.key else state.name
    moves = _MOVES[model](position, counts_walking)
    if (settings.order, settings.order_by) != (Settings.order, Settings.order_by):
        directions = [LETTERS.index(letter) for letter in settings.order.lower()]
        moves.set_order(directions, settings.order_by == "direction" or model == "steps")
    return moves


def _reached(
    algorithm: TextbookAlgorithm, settings: Settings, nodes: Nodes, context: Context
) -> Reached:
    key = settings.state_choice.key
    if settings.search == "graph":
        return KeyedTable(nodes, key(context)) if key else StateTable(nodes)
    if algorithm.frontier == "stack":
        return KeyedPath(nodes, key(context)) if key else CurrentPath(nodes)
    return Reached(nodes)


def _frontier(
    algorithm: TextbookAlgorithm, settings: Settings, nodes: Nodes, priority: Priority
) -> Frontier:
    if algorithm.frontier == "queue":
        return Queue(nodes)
    if algorithm.frontier == "stack":
        blind_ties = "fifo" if settings.child == "first" else "lifo"
        ties = settings.ties if algorithm.informed else blind_ties
        low_h_first = ties == "low-h" or algorithm.best_child_first
        return Stack(nodes, priority.fractions, low_h_first, ties == "lifo")
    ties = settings.ties if algorithm.informed else "fifo"
    kind = Beam if algorithm.narrow else Heap
    return kind(nodes, priority, ties == "low-h", ties == "lifo")
