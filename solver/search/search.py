"""One search, which can be paused, stepped and looked into."""

import math
from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter
from typing import Any

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import OutOfMemoryError, OutOfTimeError
from sokoscope.solver.engine.deadline import Deadline
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.model.level import Level
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.clock import working_time
from sokoscope.solver.search.conclusion import memory_limit, time_limit
from sokoscope.solver.search.driver import Driver
from sokoscope.solver.search.registry import PluginAlgorithm
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.settings import Settings, adjusted
from sokoscope.solver.search.snapshot import Snapshot, Status
from sokoscope.solver.search.textbook.driver import Textbook
from sokoscope.solver.search.trust import without_proof

_BATCH_SECONDS = 0.002  # how long the engine runs between looks at the clock
_MEGABYTE = 2**20
_LOCAL_RULES = "corner,dead-square,wall-pair,square,freeze"


class Search:
    """The same level and settings always give the same steps.

    Any keywords are fields of Settings, and replace those. An invalid level raises LevelError.
    """

    _MEMO_SIZE = 0

    def __init__(self, level: Level, settings: Settings | None = None, **changes: Any) -> None:
        began, worked = perf_counter(), working_time()
        if level.error:
            raise level.error
        self.level = level
        self.settings = adjusted(replace(settings or Settings(), **changes))
        """As given, but for an `algorithm` or `state` that cannot work with the rest."""
        self.seconds = 0.0
        """Time spent working, preprocessing included. Pauses do not count."""
        self._result: Result | None = None
        self._batch = 1
        self._deadline = Deadline(began + (self.settings.time_limit or math.inf))
        self._arena = Arena()
        self._board = Board(level, self._arena, self._deadline)
        try:
            self._allow_memory(self.settings.memory_limit / self._processes)
            self._driver = self._choose_driver()
            self._reset()
        except (OutOfMemoryError, OutOfTimeError) as error:
            self._allow_memory(0)
            self._driver = self._bare_driver("none")  # something must show the start
            self._reset()
            self._stop(error)
        self._deadline.at = math.inf
        self._conclude_if_ended()
        self.seconds = working_time() - worked

    @property
    def status(self) -> Status:
        if self._result is None:
            return "searching"
        assert self._result.status != "invalid"
        return self._result.status

    @property
    def step(self) -> int:
        """The number of nodes expanded so far."""
        return self._driver.expanded

    @property
    def memory(self) -> int:
        """The bytes that count toward the memory limit."""
        return self._driver.memory

    def run(self, expansions: int | None = None, *, seconds: float | None = None) -> Status:
        """Go on until the search ends, or for at most so many expansions or seconds.

        Among hundreds of boxes, `seconds` may pass with only some of a node's successors judged.
        The next call judges the rest first.
        """
        if self._result is not None:
            return self.status
        began, worked = perf_counter(), working_time()
        self._deadline.at = began + (self.settings.time_limit or math.inf) - self.seconds
        last_step = math.inf if expansions is None else self.step + expansions
        try:
            self._run_batches(last_step, math.inf if seconds is None else began + seconds)
            self._conclude_if_ended()
        except (OutOfMemoryError, OutOfTimeError) as error:
            self._stop(error)
        finally:
            self._deadline.at = math.inf  # looking into the search is never cut short
            self.seconds += working_time() - worked
        return self.status

    def snapshot(self) -> Snapshot:
        return self._driver.snapshot(self.status)

    def result(self) -> Result | None:
        """None until the search has ended."""
        return self._result and replace(
            self._result, expanded=self.step, generated=self._driver.generated, seconds=self.seconds
        )

    def __iter__(self) -> Iterator[Snapshot]:
        """Take one step at a time. The last snapshot shows how the search ended."""
        while self.run(1) == "searching":
            yield self.snapshot()
        yield self.snapshot()

    @property
    def _midway(self) -> bool:
        return self._result is None and isinstance(self._driver, Textbook) and self._driver.midway

    @property
    def _processes(self) -> int:
        """How many share the memory limit."""
        return self.settings.threads if ALGORITHMS[self.settings.algorithm].strong else 1

    def _choose_driver(self) -> Driver:
        algorithm = ALGORITHMS[self.settings.algorithm]
        if isinstance(algorithm, PluginAlgorithm):
            driver: Driver = algorithm.driver(self.level, self.settings)
            return driver
        if self._board.sealed:
            return self._bare_driver("none")
        if not algorithm.strong:
            return Textbook(self.level, self._board, self.settings, self._MEMO_SIZE)
        # The textbook has the better words for a start that is solved or plainly dead.
        bare = self._bare_driver(_LOCAL_RULES)
        bare.reset()
        if bare.ended or "$" not in str(self.level):
            return bare
        from sokoscope.solver.search.strong.portfolio import Portfolio  # slow to import

        return Portfolio(self.level, self._board, self.settings)

    def _bare_driver(self, prune: str) -> Textbook:
        settings = Settings(algorithm="ucs", cost=self.settings.cost, state="exact", prune=prune)
        return Textbook(self.level, self._board, settings)

    def _reset(self) -> None:
        self._driver.reset()

    def _run_batches(self, last_step: float, pause_at: float) -> None:
        now = perf_counter()
        while not self._driver.ended and (self.step < last_step or self._midway):
            if now > self._deadline.at:
                raise OutOfTimeError
            before, then = self.step, now
            self._advance(int(min(self._batch, last_step - before)))
            now = perf_counter()
            pace = (self.step - before) / max(now - then, 1e-9)
            self._batch = max(1, min(2 * self._batch, int(pace * _BATCH_SECONDS)))
            if now >= pause_at or self._wants_pause():
                return

    def _advance(self, budget: int) -> None:
        self._driver.run(budget)

    def _wants_pause(self) -> bool:
        return False

    def _conclude_if_ended(self) -> None:
        if self._driver.ended:
            # A solution must not be lost for want of room or time to write it out.
            self._allow_memory(0)
            self._deadline.at = math.inf
            self._conclude(None)

    def _allow_memory(self, megabytes: float) -> None:
        self._arena.limit = min(math.ceil(megabytes * _MEGABYTE), 2**62)

    def _stop(self, error: Exception) -> None:
        if isinstance(error, OutOfTimeError):
            limit = time_limit(self.settings.time_limit)
        else:
            limit = memory_limit(self.settings.memory_limit)
        self._deadline.at = math.inf
        self._conclude(limit)

    def _conclude(self, limit: str | None) -> None:
        self._result = without_proof(self._driver.conclude(limit), self.settings)
