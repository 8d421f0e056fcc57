"""Reads the text of a trace. The engine takes the positions, and this the few other lines."""

import math
import re
from array import array
from collections import deque
from contextlib import suppress

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.deadline import Deadline
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.recorded.codes import (
    AT_BAD_SQUARE,
    AT_DIRECTIVE,
    AT_END,
    AT_FIRST_POSITION,
    AT_STEP_LIMIT,
)
from sokoscope.solver.engine.recorded.linker import Linker
from sokoscope.solver.engine.recorded.scanner import DIRECTIVES, Scanner
from sokoscope.solver.errors import FileError
from sokoscope.solver.formats import read
from sokoscope.solver.formats.solutions.transcript import has_moves
from sokoscope.solver.message import Message, placed
from sokoscope.solver.model.level import BOXES, Level, cells, inside
from sokoscope.solver.model.limits import MAX_FILE_BYTES
from sokoscope.solver.traces.errors import TraceError, TraceLevelError, TraceLimitError
from sokoscope.solver.traces.lines import VERSION

_DIRECTIVE = re.compile(rf"[ \t]*({'|'.join(DIRECTIVES)})(?![\w-])[ \t:=]*(.*)", re.I | re.A)
_THRESHOLD = re.compile(r"\bf ?= ?(-?\d{1,12}(?:\.\d+)?)", re.A)
_VERSION = re.compile(r"v?(\d{1,9})(?:\.\d+)*", re.A)
_NODE = re.compile(r"node ?= ?(\d{1,9})\b", re.I | re.A)
_SOLUTIONS_KEPT = 8
_QUOTED = 80


class TraceReader:
    def __init__(self, level: Level | None, step_limit: int, memory_limit: int) -> None:
        self.level = level
        self.cost = "pushes"
        self.scanner = Scanner(step_limit)
        self.arena = Arena()
        self.linker: Linker | None = None
        self.thresholds: dict[int, float] = {}
        """By round."""
        self.drops = array("i")
        """The nodes that were dropped, in the order of their lines."""
        self.solution_start = self.solution_end = 0
        """The numbers of the latest `solution` line, and of the last line that may belong to it."""
        self._step_limit = step_limit
        self._memory_limit = memory_limit
        # The rest of each of the latest lines that start with `solution`, and the lines after it.
        self._solutions: deque[list[str]] = deque(maxlen=_SOLUTIONS_KEPT)
        self._solution_size = 0

    def read(self, lines: bytes) -> None:
        scanner = self.scanner
        scanner.load(lines)
        while (stop := scanner.scan()) != AT_END:
            if stop == AT_FIRST_POSITION:
                self.begin()
            elif stop == AT_DIRECTIVE:
                self._follow(scanner.line_text())
                scanner.pass_line()
            elif scanner.may_be_cut and stop != AT_STEP_LIMIT:
                scanner.dropped = True
                return
            else:
                raise self._refusal(stop)

    def begin(self) -> None:
        """Settle on the level."""
        level = self.level
        if level is None:
            raise TraceLevelError(
                'the trace has no "level" line before its first position, so give its level too',
                code="trace_needs_level",
            )
        if level.error:
            raise TraceError(level.error.message)
        board = Board(level, self.arena, Deadline(math.inf))
        floor = inside(level)
        walled_off = [board.square(cell) for cell in cells(level, BOXES) if cell not in floor]
        self.linker = self.scanner.linker = Linker(board, walled_off)
        self.linker.counts_moves = self.cost == "moves"
        self.arena.limit = self._memory_limit

    @property
    def gave_up(self) -> bool:
        return bool(self._solutions) and self._solutions[-1][0].lower() == "none"

    def answer(self) -> str | None:
        """The latest solution. A line such as "solution found in 3 s" is the program's own."""
        if self.gave_up:
            return None
        for first, *following in reversed(self._solutions):
            if has_moves(first):
                return first
            if has_moves(text := "\n".join(following)):
                return text
        # Only a blank answer is one of no moves. Any other may have moves that cannot be read.
        return "" if any(not "".join(lines).strip() for lines in self._solutions) else None

    def _follow(self, text: str) -> None:
        directive = _DIRECTIVE.match(text)
        word, rest = (directive[1].lower(), directive[2].strip()) if directive else ("", text)
        if word == "solution":
            self._solutions.append([])
            self.solution_start, self._solution_size = self.scanner.line.number, 0
            self.scanner.stops_at_any_line = True
        if word == "solution" or self.scanner.stops_at_any_line:
            self._note_solution(rest if word == "solution" else text)
        if word == "restart":
            self._restart(rest)
        elif word == "dropped" and (node := _NODE.match(rest)):
            self._drop(int(node[1]))
        elif word == "level" and "#" in rest and "|" in rest:
            self._set_level(rest)
        elif word == "cost" and rest.lower() in ("moves", "pushes"):
            self.cost = rest.lower()
            if self.linker:
                self.linker.counts_moves = self.cost == "moves"
        elif word == "from" and rest in ("0", "1"):
            self.scanner.first_index = int(rest)
        elif word == "trace" and (version := _VERSION.fullmatch(rest)):
            self._check_version(int(version[1]))

    def _note_solution(self, text: str) -> None:
        self._solutions[-1].append(text)
        self.solution_end = self.scanner.line.number
        self._solution_size += len(text) + _QUOTED
        if self._solution_size > MAX_FILE_BYTES:
            self.scanner.stops_at_any_line = False

    def _restart(self, rest: str) -> None:
        """A program may print it before its first round too, and that starts no second one."""
        threshold = _THRESHOLD.search(rest)
        if threshold and not self.linker and self.thresholds:
            self.begin()
        linker = self.linker
        if linker and (
            linker.round_has_begun() or (threshold and len(linker.rounds) - 1 in self.thresholds)
        ):
            linker.restart()
        if threshold:
            value = float(threshold[1])
            this_round = len(linker.rounds) - 1 if linker else 0
            self.thresholds[this_round] = int(value) if value.is_integer() else value

    def _drop(self, node: int) -> None:
        if self.linker and self.linker.round_has_begun() and self.linker.drop(node):
            self.drops.append(node)

    def _set_level(self, text: str) -> None:
        level = None
        with suppress(FileError):
            level = read(text[max(text.find("["), 0) :].strip("\"'")).levels[0]
        if level is None and self.scanner.may_be_cut:
            self.scanner.dropped = True
        elif level is None:
            raise self._at_line(
                Message(
                    "the level is not in the one-line form, such as [6#|#@$-.#|6#]",
                    code="trace_unreadable_level",
                )
            )
        elif level.error:
            raise self._at_line(level.error.message)
        elif self.level is None or level.rows != self.level.rows:  # a given one has the title
            if self.linker:
                raise self._at_line(
                    Message(
                        "a second level starts here, but a trace is of one level",
                        code="trace_second_level",
                    )
                )
            self.level = Level(level.rows)

    def _check_version(self, version: int) -> None:
        if version > VERSION:
            raise self._at_line(
                Message(
                    "this is a trace of version {version}, and this Sokoscope reads version "
                    "{known}; install a later release",
                    code="trace_too_new",
                    version=version,
                    known=VERSION,
                )
            )

    def _refusal(self, stop: int) -> TraceError:
        if stop == AT_STEP_LIMIT:
            return TraceLimitError(
                "the trace has more than the limit of {limit:,} steps",
                code="trace_too_long",
                limit=self._step_limit,
            )
        text = self.scanner.line_text().strip()
        if len(text) > _QUOTED:
            text = f"{text[: _QUOTED // 2]}…{text[-_QUOTED // 2 :]}"
        if stop == AT_BAD_SQUARE:
            cause = Message(
                "a square is not written as row,column in {text!r}",
                code="trace_bad_square",
                text=text,
            )
        else:
            cause = Message(
                "g, h or f is not a number or inf in {text!r}", code="trace_bad_value", text=text
            )
        return self._at_line(cause)

    def _at_line(self, cause: Message) -> TraceError:
        return TraceError(at_line(self.scanner.line.number, cause))


def at_line(line: int, cause: Message) -> Message:
    placed_cause = placed("line {line:,}: {cause}", code="at_trace_line", cause=cause, line=line)
    return Message.of(placed_cause, placed_cause.code, placed_cause.values | {"line": line})
