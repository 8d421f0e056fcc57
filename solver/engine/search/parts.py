"""What a search loop is assembled from."""

from dataclasses import dataclass

from sokoscope.solver.engine.position import Position
from sokoscope.solver.engine.search.frontier import Frontier
from sokoscope.solver.engine.search.judge import Judge
from sokoscope.solver.engine.search.moves import Moves
from sokoscope.solver.engine.search.nodes import Nodes
from sokoscope.solver.engine.search.priority import Priority
from sokoscope.solver.engine.search.seen import Seen


@dataclass(frozen=True, kw_only=True)
class Parts:
    position: Position
    moves: Moves
    judge: Judge
    nodes: Nodes
    seen: Seen
    frontier: Frontier
    priority: Priority
    reopens: bool
    """Whether a state that is reached again by a better path is taken up again."""
    admissible: bool
    """Whether the heuristic never overestimates."""
    order_is_proof: bool
    """Whether the order in which nodes leave the frontier proves a lower bound."""
    node_limit: int
    depth_limit: int
