"""Textbook A* as a member of a portfolio. It is what proves the fewest moves."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import DEAD_START, EXHAUSTED, SEARCHING, SOLVED
from sokoscope.solver.engine.textbook import readout
from sokoscope.solver.search.settings import Settings, adjusted
from sokoscope.solver.search.strong.member import Expansion, Pushes, Tally
from sokoscope.solver.search.textbook.assembly import assemble


class AStar:
    backward = False

    def __init__(self, board: Board) -> None:
        self._board = board
        self._loop = assemble(board, adjusted(Settings(algorithm="astar", cost="moves")))
        self._loop.reset()

    @property
    def status(self) -> int:
        return EXHAUSTED if self._loop.status == DEAD_START else self._loop.status

    @property
    def expanded(self) -> int:
        return self._loop.expanded

    @property
    def tally(self) -> Tally:
        new, cheaper, duplicate, *pruned = readout.verdict_counts(self._loop)
        return Tally(new, cheaper, duplicate, sum(pruned))

    @property
    def frontiers(self) -> tuple[int, int]:
        return self._loop.waiting, 0

    @property
    def lower_bound(self) -> int:
        return self._loop.lower_bound

    def run(self, budget: int, until_work: int) -> None:
        loop, clock = self._loop, self._board.deadline
        for _ in range(budget):
            loop.run(1)
            if loop.status != SEARCHING or clock.work >= until_work:
                return

    def pushes(self) -> Pushes | None:
        if self._loop.status != SOLVED:
            return None
        return [(at, way) for _, at, way in self._loop.nodes.path(self._loop.node)[1:]]

    def moment(self) -> Expansion:
        loop = self._loop
        return Expansion(
            boxes=loop.position.box_list(),
            player=loop.position.player,
            depth=loop.depth,
            backward=False,
            g=loop.g,
            h=loop.h,
        )
