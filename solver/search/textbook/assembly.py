"""Builds the engine's search loop for some settings. Here is what each algorithm is made of."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.context import Context
from sokoscope.solver.engine.heuristics.base import Heuristic
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.textbook.deepening import DeepeningLoop
from sokoscope.solver.engine.textbook.evaluator import Evaluator
from sokoscope.solver.engine.textbook.frontier import Frontier, Heap, Queue, Stack
from sokoscope.solver.engine.textbook.loop import BestFirstLoop
from sokoscope.solver.engine.textbook.moves import ExactPushes, RegionPushes, Steps
from sokoscope.solver.engine.textbook.nodes import Nodes
from sokoscope.solver.engine.textbook.parts import Parts
from sokoscope.solver.engine.textbook.priority import Priority
from sokoscope.solver.engine.textbook.reached import CurrentPath, Reached, StateTable
from sokoscope.solver.search.registry import ALGORITHMS, HEURISTICS, rule_named
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.trust import plugins_used

_MOVES = {"region": RegionPushes, "exact": ExactPushes, "steps": Steps}
_BY_DEPTH = ("bfs", "dfs", "iddfs")
_GREEDY = ("greedy", "greedy-dfs")
_LARGEST_COUNT = 2**30  # no search gets this deep, and the engine's integers hold it


def assemble(board: Board, settings: Settings, memo_size: int = 0) -> BestFirstLoop:
    name = settings.algorithm
    informed = ALGORITHMS[name].informed
    heuristic = HEURISTICS[settings.heuristic]
    admissible = (heuristic.admissible or not informed) and not plugins_used(settings)
    position = WorkingPosition(board)
    context = Context(position)
    estimator = heuristic.build(context) if informed else Heuristic(context)
    rules = [rule_named(rule).build(context) for rule in settings.rules]
    nodes = Nodes(board)
    priority = _priority(settings)
    takes_any_path = name in ("dfs", *_GREEDY)
    # Depth bounds the cost only if no move is free.
    free_moves = settings.state == "steps" and settings.cost == "pushes"
    parts = Parts(
        position=position,
        moves=_MOVES[settings.state](position, settings.cost == "moves"),
        judge=Evaluator(position, estimator, rules, memo_size),
        nodes=nodes,
        seen=_seen(settings, nodes),
        frontier=_frontier(settings, nodes, priority),
        priority=priority,
        # Under a depth limit, a state first met too deep must get another chance.
        reopens=bool(settings.depth_limit) if takes_any_path else name != "bfs",
        admissible=admissible,
        order_is_proof=admissible and not takes_any_path and not (name in _BY_DEPTH and free_moves),
        node_limit=min(settings.node_limit, _LARGEST_COUNT**2),
        depth_limit=min(settings.depth_limit, _LARGEST_COUNT),
    )
    return DeepeningLoop(parts) if name in ("iddfs", "idastar") else BestFirstLoop(parts)


def _priority(settings: Settings) -> Priority:
    name = settings.algorithm
    if name in _BY_DEPTH:
        return Priority(depth=1)
    if name in _GREEDY:
        return Priority(h=1)
    if name == "ucs":
        return Priority(g=1)
    return Priority(g=1, h=settings.weight if name == "weighted-astar" else 1)


def _seen(settings: Settings, nodes: Nodes) -> Reached:
    if settings.search == "graph":
        return StateTable(nodes)
    depth_first = ALGORITHMS[settings.algorithm].frontier == "stack"
    return CurrentPath(nodes) if depth_first else Reached(nodes)


def _frontier(settings: Settings, nodes: Nodes, priority: Priority) -> Frontier:
    algorithm = ALGORITHMS[settings.algorithm]
    if algorithm.frontier == "queue":
        return Queue(nodes)
    if algorithm.frontier == "stack":
        ties = settings.ties if algorithm.informed else "lifo"
        return Stack(nodes, ties == "low-h" or algorithm.name == "greedy-dfs", ties == "lifo")
    ties = settings.ties if algorithm.informed else "fifo"
    return Heap(nodes, priority, ties == "low-h", ties == "lifo")
