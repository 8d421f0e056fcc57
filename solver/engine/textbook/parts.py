"""What a search loop is assembled from."""

from dataclasses import dataclass

from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.textbook.evaluator import Evaluator
from sokoscope.solver.engine.textbook.frontier import Frontier
from sokoscope.solver.engine.textbook.moves import Moves
from sokoscope.solver.engine.textbook.nodes import Nodes
from sokoscope.solver.engine.textbook.priority import Priority
from sokoscope.solver.engine.textbook.reached import Reached


@dataclass(frozen=True, kw_only=True)
class Parts:
    position: WorkingPosition
    moves: Moves
    evaluator: Evaluator
    nodes: Nodes
    reached: Reached
    frontier: Frontier
    priority: Priority
    reopens: bool
    """Whether a state that is reached again by a better path is taken up again."""
    admissible: bool
    """Whether the heuristic never overestimates."""
    order_is_proof: bool
    """Whether the order in which nodes leave the frontier proves a lower bound."""
    tests_early: bool
    """Whether a node is tested for the goal as it is generated."""
    node_limit: int
    depth_limit: int
