"""Records the history of a strong algorithm."""

import math

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.deadline import Deadline
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.tracer import Tracer
from sokoscope.solver.model.level import Level
from sokoscope.solver.search.inspect.inspector import Inspector
from sokoscope.solver.search.inspect.timeline import Event
from sokoscope.solver.search.inspect.views import Sample
from sokoscope.solver.search.strong.cleaning import cleaned
from sokoscope.solver.search.strong.macro import MacroSearch
from sokoscope.solver.search.strong.member import Pushes
from sokoscope.solver.search.strong.portfolio import Portfolio

_MAX_SAMPLES = 256


class StrongInspector(Inspector):
    """With no single f, `next-f` is the next gain: a best position, a bound or a solution."""

    def __init__(self, portfolio: Portfolio, level: Level) -> None:
        self._level = level
        self._traced: tuple[Pushes, str] | None = None
        self._portfolio = portfolio
        self.stop_at: Event | None = None
        self._samples: list[Sample] = []
        self._gap = 1
        self._stopped = False
        self._gained = False  # a gain between two steps shows at the second

    @property
    def stopped(self) -> bool:
        return self._stopped

    def run(self, budget: int) -> None:
        portfolio = self._portfolio
        self._samples = self._samples or [self._sample()]
        next_sample = self._samples[-1].step + self._gap
        step, known = portfolio.expanded, self._known()
        dead = portfolio.statistics.counters().pruned if self.stop_at else None
        portfolio.run(1 if self.stop_at else min(budget, next_sample - step))
        if portfolio.expanded == next_sample:
            self._samples.append(self._sample())
            if len(self._samples) > _MAX_SAMPLES:
                del self._samples[1::2]
                self._gap *= 2
        self._gained = self.stop_at is not None and (self._gained or self._known() != known)
        if self.stop_at is None or portfolio.expanded == step:
            self._stopped = False
        elif self.stop_at == "next-pruning":
            self._stopped = portfolio.statistics.counters().pruned != dead
        else:
            self._stopped = self._gained or self._is_new_best()
        self._gained &= not self._stopped

    def history(self) -> list[Sample]:
        step = self._portfolio.expanded
        return [*(sample for sample in self._samples if sample.step < step), self._sample()]

    def interim_solution(self) -> str | None:
        best = self._portfolio.bounds.best
        if not best:
            return None
        if self._traced is None or self._traced[0] != best:
            # On a board of its own, so that the search is charged neither memory nor work.
            board = Board(cleaned(self._level), Arena(), Deadline(math.inf))
            self._traced = list(best), Tracer(board).trace_pushes(best)
        return self._traced[1]

    def _sample(self) -> Sample:
        portfolio = self._portfolio
        frontier, bound = sum(portfolio.statistics.frontiers()), portfolio.bounds.lower_bound
        return Sample(portfolio.expanded, frontier, None, bound, portfolio.memory)

    def _known(self) -> tuple[int, int]:
        bounds = self._portfolio.bounds
        return bounds.lower_bound, len(bounds.best or ())

    def _is_new_best(self) -> bool:
        task = self._portfolio.statistics.latest
        search = task and task.member
        return isinstance(search, MacroSearch) and search.fess.best_node == search.expanded - 1
