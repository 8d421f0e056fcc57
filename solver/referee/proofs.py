"""Whether a position can be solved, and how soon, as far as time allows."""

import math
import time
from contextlib import suppress

from sokoscope.solver.errors import LimitError
from sokoscope.solver.model.position import Position, remember_region
from sokoscope.solver.model.solution import Solution
from sokoscope.solver.referee.bits import BitBoard, BitPosition
from sokoscope.solver.search.problem import Problem
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.solving import search_in_slices
from sokoscope.solver.search.truth import TrueCosts, level_at, true_costs_in_slices
from sokoscope.solver.slices import Slices

ROUNDING = 1e-6
"""How far a fractional h may pass a true cost."""
_TABLE_BOXES = 400_000
"""The most positions in a table of true costs, times the boxes in each."""
_SEARCH_MEGABYTES = 128


class UndecidedError(Exception):
    """Neither a solution nor a proof that there is none came in time."""


class Prover:
    """Looks a small level's positions up in a table, and searches from a large one's."""

    def __init__(self, problem: Problem, grid: BitBoard, deadline: float) -> None:
        self._problem, self._grid, self._deadline = problem, grid, deadline
        self._table: TrueCosts | None = None
        self._tried_table = False

    def solved_in(
        self, layout: BitPosition, below: float = math.inf, cost: str = "pushes"
    ) -> Slices[float]:
        """The length of a solution, if there is one under `below`; otherwise `below` or more."""
        if layout.boxes & self._grid.dead_squares:
            return math.inf
        position = self._grid.position(layout)
        if self._table is None:
            if self._problem.estimate(position) >= below or self._problem.deadlock(position):
                return math.inf
            if not self._tried_table:
                yield from self._make_table()
        fewest = self._table.get(self._with_region(position, layout)) if self._table else None
        if fewest is not None and (fewest >= below or cost == "pushes"):
            return fewest
        solution = yield from self.solution(position, below, cost, share=0.1)
        return getattr(solution, cost) if solution else math.inf

    def solution(
        self, start: Position, below: float, cost: str, share: float
    ) -> Slices[Solution | None]:
        """One that is shorter than `below`, or None if it is proved that there is none.

        Each search takes at most that `share` of the time that is left.
        """
        level = level_at(self._problem.level, start)
        for algorithm in ("fast",) if below == math.inf else ("optimal", "fast"):
            settings = Settings(
                algorithm=algorithm,
                cost=cost,
                time_limit=self._share(share),
                memory_limit=_SEARCH_MEGABYTES,
            )
            result = yield from search_in_slices(level, settings)
            if result.solution and getattr(result.solution, cost) < below:
                return result.solution
            bound = math.inf if result.status == "unsolvable" else result.lower_bound or 0
            if result.optimal or bound >= below:
                return None
        raise UndecidedError

    def _with_region(self, position: Position, layout: BitPosition) -> Position:
        region = self._grid.region(layout)
        remember_region(position, self._grid.squares(region & -region)[0])
        return position

    def _share(self, share: float) -> float:
        return max(share * (self._deadline - time.monotonic()), 0.001)

    def _make_table(self) -> Slices[None]:
        self._tried_table = True
        give_up_at = time.monotonic() + self._share(0.3)
        most = _TABLE_BOXES // max(len(self._problem.start.boxes), 1)
        work = true_costs_in_slices(self._problem.level, most)
        with suppress(LimitError):
            try:
                while time.monotonic() < give_up_at:
                    yield next(work)
            except StopIteration as end:
                self._table = end.value
