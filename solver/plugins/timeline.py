"""The timeline of a plugin's search: its trace, which is recorded a little ahead of the viewer."""

import math
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from sokoscope.solver.message import Message
from sokoscope.solver.model.level import Level
from sokoscope.solver.plugins.process import PluginError
from sokoscope.solver.plugins.searching import PluginSearch
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.inspect.timeline import Event
from sokoscope.solver.search.offer import Offer
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.snapshot import Status
from sokoscope.solver.traces.timeline import RecordedTimeline
from sokoscope.solver.traces.trace import Trace

_OPENING_SECONDS = 0.5
"""A small search is whole when it opens, and so is what the referee finds in it."""


class PluginTimeline(RecordedTimeline):
    """A fault ends it after the steps so far. One that comes before any raises PluginError."""

    def __init__(self, path: Path, level: Level, settings: Settings) -> None:
        if level.error:
            raise level.error
        self.trace = Trace(level)
        self._search = search = PluginSearch(path, level, settings, self.trace.feed)
        while not search.result and (search.seconds < _OPENING_SECONDS or not search.expanded):
            search.advance(seconds=_OPENING_SECONDS - search.seconds)
        if search.result and not search.expanded and (search.error or not search.answered):
            raise PluginError(search.result.message)
        self._take_stock()
        super().__init__(self.trace)
        self.settings = settings

    @property
    def waiting(self) -> bool:
        return False  # running records more

    @property
    def crash(self) -> Message | None:
        """What went wrong in the plugin's code, if that is why it never answered."""
        error = self._search.error
        return Message(error.message) if error and not self._search.answered else None

    @property
    def status(self) -> Status:
        """Only what it returned counts, though its trace may pass a goal."""
        if not (self._ended and self._search.result):
            return "searching"
        return "solved" if self._search.result.solution else "limit"

    def offer(self) -> Offer:
        chosen = ALGORITHMS[self.settings.algorithm]
        return structs.replace(super().offer(), label=chosen.label, description=chosen.description)

    def run(self, expansions: int | None = None, *, seconds: float | None = None) -> Status:
        wanted = math.inf if expansions is None else self.step + expansions
        self._record(wanted)
        while seconds is None and self.trace.steps <= wanted and not self.trace.closed:
            self._record(wanted)
        return super().run(expansions)

    def run_until(self, event: Event, *, seconds: float) -> bool:
        self._record(self.step + 1)
        return super().run_until(event, seconds=seconds)

    def best_solution(self) -> str | None:
        return super().best_solution() if self.status == "solved" else None

    def result(self) -> Result | None:
        result = self._search.result
        return replace(result, expanded=self.step) if result and self._ended else None

    def _record(self, step: float) -> None:
        """One slice more, unless the trace already goes past this step."""
        if self.trace.steps <= step:
            self._search.advance()
        self._take_stock()

    def _take_stock(self) -> None:
        if result := self._search.result:
            self.trace.close(None if self._search.answered else Message(result.message))
        self.memory = self.trace.memory
