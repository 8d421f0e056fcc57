"""The Problem that a plugin's search is given. It writes down the steps as a trace.

It never guesses what the search made of a successor: one with no noted verdict is `generated`.
"""

import math
import numbers
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter
from typing import Any, get_args

from sokoscope.solver.model.level import Level
from sokoscope.solver.model.position import Position
from sokoscope.solver.model.rules import DIRECTION_NAMES
from sokoscope.solver.model.solution import Push
from sokoscope.solver.plugins.sandbox.faults import WrongAnswerError, here
from sokoscope.solver.plugins.sandbox.link import Link
from sokoscope.solver.plugins.sandbox.watchdog import Watchdog
from sokoscope.solver.search.problem import Problem, check_position
from sokoscope.solver.search.snapshot import Verdict
from sokoscope.solver.traces.lines import position_line

_VERDICTS = (*get_args(Verdict), "restart")


class _Abandoned(BaseException):
    """Unwinds a search that is no longer wanted."""


class RecordedProblem(Problem):
    def __init__(self, level: Level, path: Path, link: Link, watchdog: Watchdog) -> None:
        super().__init__(level)
        self._path, self._link, self._watchdog = path, link, watchdog
        self._steps = self._last_step = self._generated = 0
        self._pause_at = 0.0
        self._interruption: Any = None
        self._open: dict[Position, dict[str, Any]] = {}
        """The latest step's position and successors, which are written when the next begins."""
        self._late: list[str] = []
        """Lines with verdicts on other positions."""
        self._ahead: dict[Position, dict[str, Any]] = {}
        """What was noted of another position, which may be the next to be expanded."""
        watchdog.last_words = self._write

    def successors(self, position: Position) -> list[tuple[Push, Position]]:
        found = super().successors(position)
        if self._interruption or self._steps >= self._last_step or perf_counter() > self._pause_at:
            self._write()
            self._wait(here(self._path))
        self._write()
        self._steps += 1
        self._generated += len(found)
        self._watchdog.progress += 1
        self._open = {after: {"kind": "generated"} for _, after in found}
        self._open = {position: {"kind": "expand", **self._ahead.get(position, {})}, **self._open}
        self._ahead = {}
        return found

    def note(
        self,
        position: Position,
        verdict: str | None = None,
        *,
        g: float | None = None,
        h: float | None = None,
        f: float | None = None,
        why: str | None = None,
    ) -> None:
        check_position(position, self.start)
        if verdict is not None and verdict not in _VERDICTS:
            raise ValueError(f"a verdict is one of {', '.join(_VERDICTS)}, not {verdict!r}")
        said: dict[str, Any] = _numbers(g=g, h=h, f=f)
        if why is not None:
            said["why"] = str(why)
        if verdict == "restart":
            self._write()
            self._link.write("restart\n")
        line = self._open.get(position)
        if line is not None and verdict is None:
            line |= said
        elif line is not None and line["kind"] == "generated":
            line |= said | {"kind": verdict}
        # The start is nobody's successor, and one that was listed is not new a second time.
        elif verdict not in (None, "new", "restart") and position is not self.start and self._steps:
            self._late.append(position_line(verdict, position.player, position.boxes, **said))
            return
        self._ahead = {position: self._ahead.get(position, {}) | said}

    def _write(self) -> None:
        opened, late, self._open, self._late = self._open, self._late, {}, []
        lines = [position_line(player=at.player, boxes=at.boxes, **opened[at]) for at in opened]
        if lines or late:
            self._link.write("".join(lines + late))

    def _wait(self, place: str | None) -> None:
        """Until more steps are asked for."""
        if not self._interruption:
            self._watchdog.busy = False
            self._link.reply(paused=place, generated=self._generated)
            request = self._link.next_request()
            self._interruption = None if request[0] == "go" else request
            self._watchdog.progress += 1
            self._watchdog.busy = True
        if self._interruption:
            self._watchdog.time_left = math.inf
            raise _Abandoned
        _, self._last_step, seconds, self._watchdog.time_left = request
        self._pause_at = perf_counter() + seconds
        if place is None:
            self._watchdog.wind()

    def _finish(self, reply: dict[str, object]) -> Any:
        self._watchdog.busy, self._watchdog.time_left = False, math.inf
        self._watchdog.last_words = lambda: None
        if not self._interruption:
            self._write()
            self._link.reply(**reply, generated=self._generated)
        return self._interruption


def _numbers(**given: Any) -> dict[str, float]:
    for name, value in given.items():
        if value is not None and not (hasattr(value, "__float__") and value > -math.inf):
            raise TypeError(f"{name} must be a number, not {value!r}")
    return {name: float(value) for name, value in given.items() if value is not None}


def pushes_in(value: object) -> list[Push] | None:
    """What a search returned, as plain data."""
    if value is None:
        return None
    if not isinstance(value, Sequence) or isinstance(value, str) or not all(map(_is_push, value)):
        raise WrongAnswerError("a list of Push, or None")
    return [Push(int(row), int(column), direction) for row, column, direction in value]


def _is_push(value: object) -> bool:
    match value:
        case (numbers.Integral(), numbers.Integral(), str(direction)):
            return direction in DIRECTION_NAMES.values()
    return False
