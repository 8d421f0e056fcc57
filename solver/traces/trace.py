"""A trace, which is fed bytes piece by piece and can be read while it grows."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from sokoscope.solver.engine.codes import OutOfMemoryError
from sokoscope.solver.engine.recorded.census import Census
from sokoscope.solver.engine.recorded.codes import WORDS
from sokoscope.solver.engine.recorded.linker import Linker
from sokoscope.solver.engine.tracer import Tracer
from sokoscope.solver.errors import MoveError
from sokoscope.solver.formats.solutions.attempt import Attempt
from sokoscope.solver.formats.solutions.transcript import read_attempt
from sokoscope.solver.message import Message
from sokoscope.solver.model.level import Level
from sokoscope.solver.slices import Slices, finish
from sokoscope.solver.traces.counting import Miscounting
from sokoscope.solver.traces.errors import TraceError, TraceLimitError
from sokoscope.solver.traces.reader import TraceReader, at_line
from sokoscope.solver.traces.stream import LineStream

_MEGABYTE = 2**20
_PIECE = 2**18
_LINES_TRIED = 50
_TRACE_LINE = re.compile(
    rb"^[ \t]*(?:(?:expand|new|generated)[ \t:(\[{]+(?:player[ =:(]*)?\d+ *, *\d+[^\d\n]+\d+ *, *\d"
    rb"|level:? +\[[^\n#]*+#[^\n]*+\n(?:(?:cost|from) \w+\n)*(?:solution |expand|restart)"
    rb"|trace \d+ *\n(?:level|expand))",
    re.I | re.M,
)


@dataclass(frozen=True)
class TraceLimits:
    bytes: int = 256 * _MEGABYTE
    steps: int = 2_000_000
    memory: int = 1536 * _MEGABYTE
    """Bytes. Only a trace of very many short lines comes to it before the other limits."""

    def check_size(self, size: int) -> None:
        if size > self.bytes:
            raise TraceLimitError(
                "the trace is larger than the limit of {limit:,.4g} MB",
                code="trace_too_large",
                limit=self.bytes / _MEGABYTE,
            )


_OWN_MACHINE = TraceLimits()


class TraceLine(NamedTuple):
    """A line with a position. Lines refer to each other by `index`, and never across rounds."""

    index: int  # type: ignore[assignment]
    number: int
    """In the file."""
    step: int
    """The expansions so far, its own included."""
    round: int
    kind: str
    """Its first word. Each round opens with a `start`, which the program did not print."""
    node: int
    player: tuple[int, int]
    """A row and a column, from 1."""
    boxes: tuple[tuple[int, int], ...]
    """In reading order, less those that are walled off."""
    state: int | None
    """Equal where the boxes and the region are. None if the position cannot be laid out."""
    spot: int | None
    """Equal where the boxes and the player's square are."""
    parent: int | None
    """An expansion that is one legal move away."""
    rooted: bool
    """Whether its parents lead back to the start."""
    twin: int | None
    """For `duplicate` and `cheaper`, an earlier line that kept or expanded this state."""
    g: float | None
    h: float | None
    f: float | None
    why: str | None


class Trace:
    """A `level` line goes before the level that is given here."""

    def __init__(self, level: Level | None = None, limits: TraceLimits = _OWN_MACHINE) -> None:
        self.limits = limits
        self.size = 0
        """The bytes that it was fed."""
        self.closed = False
        self.cut_off = False
        """Whether its last line was broken off."""
        self.stopped: Message | None = None
        """Why it was not read to its end."""
        self.misfit: Message | None = None
        """Set if its first position is not the start, as when the level is the wrong one."""
        self.warnings: list[Message] = []
        self.answer: str | None = None
        """The text of its solution, once it is closed."""
        self._stream = LineStream()
        self._reader = TraceReader(level, limits.steps, limits.memory)
        self._census: Census | None = None
        self._attempt: Attempt | None = None
        self._tracer: Tracer | None = None
        self._start_checked = False

    def feed(self, data: bytes) -> None:
        """After a TraceError it takes no more, but can be closed and read as far as it got."""
        if self.closed or self.stopped:
            return
        room = self.limits.bytes - self.size
        self.size += len(data)
        try:
            self._read(self._stream.take(data[:room]))
            self.limits.check_size(self.size)
        except TraceError as error:
            self.stopped = error.message
            raise

    def close(self, stopped: Message | None = None) -> None:
        """No more is to come. `stopped` says why, if the program had more to say."""
        if self.closed:
            return
        self.closed = True
        self.stopped = self.stopped or stopped
        reader, scanner = self._reader, self._reader.scanner
        if not self.stopped and (rest := self._stream.rest()):
            last_line, scanner.may_be_cut = scanner.line.number, True
            self._read(rest)
            self.cut_off = scanner.dropped
        else:
            last_line = -1
        self.answer = reader.answer()
        if reader.linker is None:
            ended = self.cut_off or self.stopped or self.gave_up
            if self.answer is None and not (self.level and ended):
                raise TraceError(self.stopped or self._why_empty())
            reader.begin()
        if self.answer is not None and reader.solution_end == last_line:
            attempt = finish(self.attempt())
            self.cut_off |= bool(attempt and attempt.solution and not attempt.solved)
        self._warn()

    @property
    def level(self) -> Level | None:
        return self._reader.level

    @property
    def ready(self) -> bool:
        """Whether the level is settled, so that lines can be read and a timeline opened."""
        return self._reader.linker is not None

    @property
    def gave_up(self) -> bool:
        """Whether it ends with `solution none`, which shows that it was not merely cut short."""
        return self.closed and self._reader.gave_up

    @property
    def cost(self) -> str:
        return self._reader.cost

    @property
    def steps(self) -> int:
        return self.linker.entries.steps if self.ready else 0

    @property
    def memory(self) -> int:
        return self._reader.arena.used

    @property
    def lists_successors(self) -> bool:
        """Whether any is `new` or `cheaper`. If not, the frontier is inferred."""
        return self.ready and self.linker.lists_successors

    @property
    def walks(self) -> bool:
        """Whether it searches by single steps of the player."""
        return self.ready and self.linker.parents.walks

    @property
    def restarts(self) -> list[int]:
        """The first step of each round but the first."""
        return [self.census.brief(start)[1] + 1 for start in self.linker.rounds[1:]]

    @property
    def thresholds(self) -> dict[int, float]:
        """By round, where `restart` gave one."""
        return self._reader.thresholds

    @property
    def drops(self) -> bool:
        """Whether it has dropped a node from its frontier."""
        return bool(self._reader.drops)

    @property
    def reasons(self) -> list[str]:
        """The texts of `why`, by the engine's numbers. The first is empty."""
        return self._reader.scanner.reasons

    @property
    def linker(self) -> Linker:
        assert self._reader.linker
        return self._reader.linker

    @property
    def census(self) -> Census:
        if self._census is None:
            self._census = Census(self.linker)
        return self._census

    @property
    def tracer(self) -> Tracer:
        """A position on which to lay out any line."""
        if self._tracer is None:
            self._reader.arena.limit = 0  # looking must work when reading has filled the memory
            self._tracer = Tracer(self.linker.places.board)
            self._reader.arena.limit = self.limits.memory
        return self._tracer

    def __len__(self) -> int:
        return self.linker.entries.count if self.ready else 0

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[TraceLine]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> TraceLine:
        index = range(len(self))[index]
        census = self.census
        word, step, state, parent, h = census.brief(index)
        number, spot, rooted, twin, g, f, why = census.rest(index)
        player, *boxes = census.cells(index)
        return TraceLine(
            index=index,
            number=number,
            step=step,
            round=self.round_of(index),
            kind=WORDS[word],
            node=census.node(index),
            player=player,
            boxes=tuple(sorted(boxes)),
            state=state,
            spot=spot,
            parent=parent,
            rooted=rooted,
            twin=twin,
            g=g,
            h=h,
            f=f,
            why=self.reasons[why] or None,
        )

    def brief(self, index: int) -> tuple[str, int, int | None, int | None, float | None]:
        """A line's kind, step, state, parent and h, for a quick pass over them all."""
        word, step, state, parent, h = self.census.brief(range(len(self))[index])
        return WORDS[word], step, state, parent, h

    def expansion(self, step: int) -> TraceLine:
        """Step 0 is the start."""
        return self[self.census.expansion(range(self.steps + 1)[step])]

    def dropped(self, first: int, last: int) -> list[tuple[int, int]]:
        """(node, step) for each node that these steps, or one between them, dropped."""
        drops, census = self._reader.drops, self.census

        def step_of(node: int) -> int:
            return census.fate(census.origin(node))[3]

        span = slice(bisect_left(drops, first, key=step_of), bisect_right(drops, last, key=step_of))
        return [(node, step_of(node)) for node in drops[span]]

    def round_of(self, index: int) -> int:
        return bisect_right(self.linker.rounds, index) - 1

    def lurd(self, index: int) -> str:
        """The moves from the start to a line that is rooted."""
        if not self[index].rooted:
            raise ValueError("no moves lead to this line")
        return self.tracer.trace(self.census.path(range(len(self))[index]))

    def attempt(self) -> Slices[Attempt | None]:
        """The answer, tried on the level."""
        if self._attempt is None and self.answer is not None and self.level:
            try:
                self._attempt = yield from read_attempt(self.level, self.answer)
            except MoveError as error:
                self._attempt = Attempt("", error=error.message)
        return self._attempt

    def _read(self, lines: bytes) -> None:
        try:
            self._reader.read(lines)
        except OutOfMemoryError:
            raise TraceLimitError(
                "the trace needs more than the limit of {limit:,.4g} MB of memory",
                code="trace_too_heavy",
                limit=self.limits.memory / _MEGABYTE,
            ) from None
        if not self._start_checked and self.ready and len(self) > len(self.linker.rounds):
            self._start_checked = True
            self._check_start(next(line for line in self if line.kind != "start"))

    def _check_start(self, first: TraceLine) -> None:
        if first.state == self[0].state:
            return
        if hint := self._miscounting().hint([self.census.cells(first.index)]):
            raise TraceError(at_line(first.number, hint))
        if first.parent is None:
            cause = Message(
                "the first position is not the start of this level", code="trace_misfit"
            )
            self.misfit = at_line(first.number, cause)
            self.warnings.append(self.misfit)

    def _miscounting(self) -> Miscounting:
        assert self.level
        return Miscounting(self.level, self._reader.scanner.first_index)

    def _warn(self) -> None:
        scanner = self._reader.scanner
        tried = [line for line in islice(self, _LINES_TRIED) if line.kind != "start"]
        positions = [[line.player, *line.boxes] for line in tried]
        # A start on the diagonal reads the same either way, so only later lines can tell.
        if positions and (hint := self._miscounting().hint(positions)):
            self.warnings.append(hint)
        if scanner.skipped:
            cause = Message(
                'this line starts with "expand", but has no position as row,column, so it was '
                "skipped ({count:,} in all)",
                code="trace_lines_skipped",
                count=scanner.skipped,
            )
            self.warnings.append(at_line(scanner.first_skipped, cause))
        if self.answer is None and not self.gave_up and (line := self._reader.solution_start):
            cause = Message(
                'this line starts with "solution", but has no moves that can be read',
                code="trace_solution_skipped",
            )
            self.warnings.append(at_line(line, cause))
        if self.cut_off:
            self.warnings.append(
                Message("the trace breaks off in its last line", code="trace_cut_off")
            )

    def _why_empty(self) -> Message:
        cause = Message(
            'the trace has no step: expected lines such as "expand 2,2 2,3", with the player\'s '
            "square and then each box's as row,column",
            code="trace_empty",
        )
        line = self._reader.scanner.first_skipped
        return at_line(line, cause) if line else cause


def read_trace(
    data: bytes | str, level: Level | None = None, limits: TraceLimits = _OWN_MACHINE
) -> Trace:
    data = data.encode(errors="replace") if isinstance(data, str) else data
    limits.check_size(len(data))
    trace = Trace(level, limits)
    for start in range(0, len(data), _PIECE):
        trace.feed(data[start : start + _PIECE])
    trace.close()
    return trace


def is_trace(head: bytes) -> bool:
    """Whether a file that starts so is a trace, rather than levels or a program."""
    stream = LineStream()
    return bool(_TRACE_LINE.search(stream.take(head) + stream.rest()))
