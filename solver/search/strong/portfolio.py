"""Runs a strong algorithm: gives each task that its script names a turn of counted work."""

import math
from dataclasses import replace
from functools import cached_property

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import SEARCHING
from sokoscope.solver.engine.deadline import Deadline
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.tracer import Tracer
from sokoscope.solver.model.level import Level
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.conclusion import NO_SOLUTION, node_limit, solved, stopped
from sokoscope.solver.search.recipe import StrongAlgorithm
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.snapshot import Snapshot, Status
from sokoscope.solver.search.strong.bounds import Bounds
from sokoscope.solver.search.strong.cleaning import cleaned
from sokoscope.solver.search.strong.schedules import SCHEDULES
from sokoscope.solver.search.strong.snapshots import StrongSnapshots
from sokoscope.solver.search.strong.statistics import TaskStatistics
from sokoscope.solver.search.strong.tables import SharedTables
from sokoscope.solver.search.strong.tasks import MILLION, Task

_TURN = MILLION


class Portfolio:
    """A step is one expansion by any of the tasks."""

    def __init__(self, level: Level, board: Board, settings: Settings) -> None:
        self._level = level
        self._whole_board = board
        self._cleaned = cleaned(level)
        self._settings = settings

    def reset(self) -> None:
        whole = self._whole_board
        self.statistics = TaskStatistics()
        self._clock = whole.deadline
        self.arena = Arena(whole.arena.limit)
        board = Board(self._cleaned, self.arena, self._clock)
        tables = SharedTables(board, self._settings.left_out)
        self.bounds = Bounds(tables, self._settings.cost)
        algorithm = ALGORITHMS[self._settings.algorithm]
        assert isinstance(algorithm, StrongAlgorithm)
        self._script = SCHEDULES[algorithm.schedule](self.bounds)
        self._turn: Task | None = None
        self._turn_ends = 0
        self.ended = bool(board.sealed)

    @property
    def expanded(self) -> int:
        return self.statistics.expanded

    @property
    def generated(self) -> int:
        return self.statistics.generated

    @property
    def memory(self) -> int:
        return self.arena.used

    def run(self, budget: int) -> None:
        """Also returns after each turn, since a script may take a while between two."""
        task = self._turn
        if task is None or task.member.status != SEARCHING or self._clock.work >= self._turn_ends:
            task = self._turn = next(self._script, None)
            self._turn_ends = self._clock.work + _TURN
        if task is None:
            self.ended = True
            return
        if node_limit := self._settings.node_limit:
            budget = min(budget, node_limit - self.expanded)
            if not budget:
                self.ended = True
                return
        member = task.member
        work, expanded = self._clock.work, member.expanded
        try:
            member.run(budget, self._turn_ends)
        finally:
            task.work += self._clock.work - work
            self.statistics.record(task, member.expanded - expanded)

    def snapshot(self, status: Status) -> Snapshot:
        return self._snapshots.snapshot(
            self._settings.algorithm, status, self.statistics, self.bounds
        )

    @cached_property
    def _snapshots(self) -> StrongSnapshots:
        return StrongSnapshots(
            Board(self._level, Arena(), Deadline(math.inf)), self.bounds.tables.board
        )

    def conclude(self, limit: str | None) -> Result:
        bounds = self.bounds
        self.arena.limit = 0
        bounds.collect()
        if bounds.is_unsolvable or bounds.tables.board.sealed:
            return Result(status="unsolvable", message=NO_SOLUTION)
        must_prove = ALGORITHMS[self._settings.algorithm].proves == "minimum"
        unfinished = stopped(bounds.lower_bound, limit or node_limit(self.expanded))
        if bounds.best is None:
            return unfinished
        lurd = Tracer(bounds.tables.board).trace_pushes(bounds.best)
        result = solved(lurd, bounds.lower_bound, self._level, self._settings)
        if must_prove and not bounds.is_settled:
            return replace(unfinished, best=result.solution)
        return result
