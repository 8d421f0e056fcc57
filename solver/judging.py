"""The engine's rules and estimates, for use outside a search."""

from collections.abc import Iterable

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.position import Position
from sokoscope.solver.engine.search.judge import Judge
from sokoscope.solver.engine.workbench import Workbench
from sokoscope.solver.registry import HEURISTICS, RULES


def judged_start(
    board: Board, rules: Iterable[str], heuristic: str = "zero"
) -> tuple[Position, Judge]:
    """The board's start, and a judge of that position and of whatever is loaded into it."""
    position = Position(board)
    position.arrange(board.start_boxes, board.start_player)
    bench = Workbench(position)
    built = [RULES[name].build(bench) for name in rules]
    return position, Judge(position, HEURISTICS[heuristic].build(bench), built, 0)
