"""The engine's rules and estimates, for use outside a search."""

from collections.abc import Iterable

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.context import Context
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.textbook.evaluator import Evaluator
from sokoscope.solver.search.registry import HEURISTICS, RULES


def evaluator_at_start(
    board: Board, rules: Iterable[str], heuristic: str = "zero"
) -> tuple[WorkingPosition, Evaluator]:
    """The board's start, and an evaluator of that position and of whatever is loaded into it."""
    position = WorkingPosition(board)
    position.arrange(board.start_boxes, board.start_player)
    context = Context(position)
    built = [RULES[name].build(context) for name in rules]
    return position, Evaluator(position, HEURISTICS[heuristic].build(context), built, 0)
