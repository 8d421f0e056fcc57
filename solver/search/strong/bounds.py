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
        self.floor = 0
        """A lower bound on the pushes that does not come from the proof."""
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
        return max(self._prover.lower_bound if self._prover else 0, self.floor)

    @property
    def is_settled(self) -> bool:
        """Whether the best solution is proved minimal, or there is proved to be none."""
        if self.cost == "pushes" and self.best and len(self.best) <= self.floor:
            return True
        return self._prover is not None and self._prover.status != SEARCHING

    @property
    def proof_lags(self) -> bool:
        """Whether a shortcut has given a higher bound, which a little more proof will not pass."""
        return isinstance(self._prover, Proof) and self._prover.lower_bound < self.floor

    @property
    def is_unsolvable(self) -> bool:
        return self._prover is not None and self._prover.status == EXHAUSTED

    def take(self, pushes: Pushes) -> None:
        """Another search's solution. A later one counts only if the cost is pushes, and less."""
        if self._taken is None or (self.cost == "pushes" and len(pushes) < len(self._taken)):
            self._keep(pushes)

    def raise_floor(self, pushes: int) -> None:
        self.floor = max(self.floor, pushes)

    def collect(self) -> None:
        """Take the solution of a macro search, if no other is known."""
        if self.best is None and (pushes := self.tables.solution()):
            self.take(pushes)

    def prove(self, work: float = math.inf) -> Turns:
        for task in work_on(self.proof, work):
            if self.is_settled:
                return
            yield task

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
