"""The figures by which searches are compared, beyond those of a result."""

import math
from dataclasses import dataclass

from sokoscope.solver.engine.watching.peaks import Peaks
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.registry import PluginAlgorithm
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.search import Search
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.textbook.driver import Textbook


@dataclass(frozen=True)
class Effort:
    """Each is None where a search has no such figure."""

    branching: float | None = None
    peak_frontier: int | None = None
    duplicates: int | None = None
    pruned: int | None = None
    memory: int | None = None
    """The most bytes that counted toward the memory limit."""
    start_h: float | None = None


@dataclass(frozen=True)
class Measurement:
    settings: Settings
    """As the search adjusted them."""
    result: Result
    effort: Effort = Effort()


def effective_branching(generated: int, depth: int) -> float | None:
    """Russell and Norvig's b*, for which N + 1 = 1 + b + ... + b^d. At depth 0 there is none."""
    if not (depth and generated):
        return None
    low, high = 0.0, math.pow(generated, 1 / depth)  # b^d alone is at most N
    while high - low > 1e-12 * high:
        b = (low + high) / 2
        nodes = depth if b == 1 else b * (b**depth - 1) / (b - 1)
        low, high = (b, high) if nodes < generated else (low, b)
    return round(high, 6)


class MeasuredSearch(Search):
    """A plain Search does not pay for watching its peaks."""

    def measurement(self) -> Measurement | None:
        """None until the search has ended."""
        result = self.result()
        return Measurement(self.settings, result, self._effort(result)) if result else None

    def _reset(self) -> None:
        super()._reset()
        self._peaks, self._most_memory = Peaks(), 0
        self._start_h: float | None = None
        if isinstance(self._driver, Textbook):
            loop = self._driver.loop
            if isinstance(loop.observer, Peaks):  # a subclass has set its own
                self._peaks = loop.observer
            loop.observer = self._peaks
            self._start_h = self.snapshot().node.h

    def _advance(self, budget: int) -> None:
        super()._advance(budget)
        self._sample_memory()

    def _sample_memory(self) -> None:
        self._most_memory = max(self._most_memory, self.memory)  # a strong search has no observer

    def _effort(self, result: Result) -> Effort:
        algorithm, solution = ALGORITHMS[self.settings.algorithm], result.solution
        if isinstance(algorithm, PluginAlgorithm):
            return Effort(effective_branching(result.generated, solution.pushes if solution else 0))
        end = self.snapshot()
        # A strong algorithm is several searches, so it has no one tree and no one frontier.
        one_tree = not algorithm.strong
        depth = end.node.depth if solution and one_tree else 0
        peak = max(1, self._peaks.frontier, end.counters.frontier)
        return Effort(
            branching=effective_branching(result.generated, depth),
            peak_frontier=peak if one_tree else None,
            duplicates=end.counters.duplicate,
            pruned=sum(end.counters.pruned.values()),
            memory=max(self._peaks.memory, self._most_memory, self.memory),
            start_h=self._start_h,
        )
