"""What the searches on one level have found between them: a solution, a bound, a proof."""

import math
from functools import cached_property

from sokoscope.solver.engine.codes import EXHAUSTED, SEARCHING
from sokoscope.solver.search.strong.astar import AStar
from sokoscope.solver.search.strong.member import Pushes
from sokoscope.solver.search.strong.proof import Proof
from sokoscope.solver.search.strong.shortening import Shortener
from sokoscope.solver.search.strong.tables import SharedTables
from sokoscope.solver.search.strong.tasks import Task, Turns, work_on


class Bounds:
    def __init__(self, tables: SharedTables, cost: str) -> None:
        self.tables = tables
        self.cost = cost
        self._taken: Pushes | None = None
        self._prover: Proof | AStar | None = None

    @cached_property
    def proof(self) -> Task:
        board = self.tables.board
        self._prover = Proof(board, self.tables.without) if self.cost == "pushes" else AStar(board)
        return Task("prove", self._prover)

    @property
    def best(self) -> Pushes | None:
        return (self._prover and self._prover.pushes()) or self._taken

    @property
    def lower_bound(self) -> int:
        return self._prover.lower_bound if self._prover else 0

    @property
    def is_settled(self) -> bool:
        """Whether the best solution is proved minimal, or there is proved to be none."""
        return self._prover is not None and self._prover.status != SEARCHING

    @property
    def is_unsolvable(self) -> bool:
        return self._prover is not None and self._prover.status == EXHAUSTED

    def take(self, pushes: Pushes) -> None:
        """Another search's solution. A later one counts only if the cost is pushes, and less."""
        if self._taken is None or (self.cost == "pushes" and len(pushes) < len(self._taken)):
            self._keep(pushes)

    def collect(self) -> None:
        """Take the solution of a macro search, if no other is known."""
        if self.best is None and (pushes := self.tables.solution()):
            self.take(pushes)

    def prove(self, work: float = math.inf) -> Turns:
        yield from work_on(self.proof, work)

    def shorten(self, work: float) -> Turns:
        if self.best is None or self.is_settled:
            return
        shortener = Shortener(self.tables.board, self.best, self.cost)
        gains = 0
        for task in work_on(Task("shorten", shortener), work):
            yield task
            if shortener.gains > gains:
                gains = shortener.gains
                # Another process may have delivered a shorter one meanwhile.
                if self.cost == "moves" or len(shortener.pushes()) <= len(self.best):
                    self._keep(shortener.pushes())
            if self.is_settled:
                return

    def _keep(self, pushes: Pushes) -> None:
        self._taken = pushes
        if isinstance(self._prover, Proof):
            self._prover.offer(len(pushes))
