"""Lets a plugin's search go only as far as it has been asked to."""

import math
from pathlib import Path
from time import perf_counter
from typing import Any

from sokoscope.solver.plugins.sandbox.faults import here
from sokoscope.solver.plugins.sandbox.link import Link
from sokoscope.solver.plugins.sandbox.watchdog import Watchdog


class _Abandoned(BaseException):
    """Unwinds a search that is no longer wanted."""


class Pacer:
    def __init__(self, path: Path, link: Link, watchdog: Watchdog) -> None:
        self.steps = self.generated = 0
        self.interruption: Any = None
        """The request that came in place of one to go on."""
        self._path, self._link, self._watchdog = path, link, watchdog
        self._last_step = self._pause_at = 0.0

    def begin(self) -> None:
        self._wait()
        self._watchdog.wind()

    def step(self, successors: int) -> None:
        if self.interruption or self.steps >= self._last_step or perf_counter() > self._pause_at:
            self._wait()
        self.steps += 1
        self.generated += successors
        self._watchdog.progress += 1

    def end(self, reply: dict[str, object]) -> None:
        self._watchdog.busy, self._watchdog.time_left = False, math.inf
        if not self.interruption:
            self._link.reply(**reply, generated=self.generated)

    def _wait(self) -> None:
        if self.interruption:
            raise _Abandoned
        self._watchdog.busy = False
        self._link.reply(paused=here(self._path), generated=self.generated)
        request = self._link.next_request()
        self._watchdog.progress += 1
        self._watchdog.busy = True
        if request[0] != "go":
            self.interruption, self._watchdog.time_left = request, math.inf
            raise _Abandoned
        _, self._last_step, seconds, self._watchdog.time_left = request
        self._pause_at = perf_counter() + seconds
