"""One reading of a trace: when each state was met, and which lines need a closer look."""

import math
import time
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, cast

from sokoscope.solver.engine.recorded.codes import WORDS
from sokoscope.solver.referee.bits import BitBoard, BitPosition
from sokoscope.solver.slices import Slices
from sokoscope.solver.traces.trace import Trace, TraceLine

NEVER = 2**31 - 1
"""Later than any line."""
_START = 0
"""Its state, and its spot."""
_LINES_A_SLICE = 500


@dataclass
class Lap:
    """From one expansion of the start to the next, with the highest g and f expanded in it."""

    first: int
    g: float = -math.inf
    f: float = -math.inf


class _Kept(NamedTuple):
    """A line that keeps or expands a position. It is far quicker to make than a TraceLine."""

    at: int
    kind: str
    state: int
    spot: int
    parent: int | None
    g: float | None
    f: float | None


def priority(g: float | None, h: float | None, f: float | None) -> float | None:
    """What a search would hold against its bound."""
    return f if f is not None or g is None else g + (h or 0)


class Ledger:
    """Lines are known by their index in the trace. What it gains later is left out."""

    def __init__(self, trace: Trace, grid: BitBoard) -> None:
        self.trace, self.grid = trace, grid
        self.length = len(trace)
        self.whole = trace.closed and not (trace.cut_off or trace.stopped)
        """Whether all that the program printed has been read. It may still have been stopped."""
        # By state: a line, or NEVER.
        self.first, self.kept, self.first_expanded, self.last_expanded = (
            self._column(NEVER) for _ in range(4)
        )
        self._same_boxes = self._column(NEVER)  # by state: the one before it with its boxes
        self._by_boxes: dict[int, int] = {}
        self._shallowest = self._column(NEVER)  # by state
        self.depth = self._column(0)  # by line
        self._expanded_before = self._column(NEVER)  # by identity
        self._player = self._column(0)  # by state: the number of a square in its region
        self._lists = bytearray(self.length)  # by line
        self._on_dead_square = bytearray(self.length)  # by state
        self._highest_h = array("d", [0]) * self.length  # by spot

        self.expansions = array("i")
        self.listing = array("i")
        """The expansions that list a successor."""
        self.orphans, self.duplicates, self.prunes = array("i"), array("i"), array("i")
        self.estimates, self.repeats = array("i"), array("i")
        self.said: set[str] = set()
        """The first words that the program used, and `h` if it gave one."""

        self.goal = NEVER
        self.round_start = 0
        self.laps = [Lap(0)]
        self.deepens = False
        self.beyond_bound = array("i")
        """The lines that list a state in one lap, when only a later one expands it."""
        self.resumes = False
        """Whether it expands a position again, and lists what it left out the first time."""
        self.depth_first = self.interleaved = True
        """Interleaved: each successor that is kept is expanded before the next is listed."""
        self.backtracks = False
        self.tells_regions_apart = False
        self.g_counts_moves = False
        self.deepest = 0
        """No limit on depth can be lower."""
        self.highest_kept = -math.inf
        self._path: list[int] = []
        self._start_is_waiting = False
        self._previous: tuple[str, int | None] = "start", _START
        self._census, self._walks = trace.census, trace.walks
        self._squares_matter = trace.walks or trace.cost == "moves"

    @property
    def cost(self) -> str:
        """What it seems to count. Only the line `cost moves` makes that certain."""
        return "moves" if self._squares_matter or self.g_counts_moves else "pushes"

    def read(self, deadline: float) -> Slices[None]:
        for first in range(0, self.length, _LINES_A_SLICE):
            if first and time.monotonic() > deadline:
                self.length, self.whole = first, False
                return
            for index in range(first, min(first + _LINES_A_SLICE, self.length)):
                self._enter(index)
            yield

    def layout(self, line: TraceLine) -> BitPosition:
        return self.grid.layout(line.player, line.boxes)

    def step_of(self, line: TraceLine) -> int:
        """A successor belongs to its parent's step, even if a recursion lists it later."""
        if line.kind != "expand" and line.parent is not None:
            return self.trace[line.parent].step
        return max(line.step, 1)

    def lap_of(self, index: int) -> Lap:
        return self.laps[bisect_right(self.laps, index, key=lambda lap: lap.first) - 1]

    def with_boxes(self, boxes: int) -> Iterator[int]:
        """The states that have these boxes, the latest first."""
        state = self._by_boxes.get(boxes, NEVER)
        while state != NEVER:
            yield state
            state = self._same_boxes[state]

    def state_of(self, layout: BitPosition) -> int | None:
        state, region = self._by_boxes.get(layout.boxes, NEVER), layout.player
        while state != NEVER:
            player = 1 << self._player[state]
            if not region & player and region == layout.player:
                region = self.grid.region(layout)
            if region & player:
                return state
            state = self._same_boxes[state]
        return None

    def when(self, column: "array[int]", layout: BitPosition) -> int:
        """The entry of a position's state in one of the columns by state."""
        state = self.state_of(layout)
        return NEVER if state is None else column[state]

    def in_last_round(self, state: int | None) -> bool:
        """Whether it was expanded there."""
        return state is not None and self.round_start <= self.last_expanded[state] < NEVER

    def is_first_walk(self, index: int) -> bool:
        """Whether it is a plain step from the start in step 1, to where no one has been yet."""
        _, step, state, _, _ = self._census.brief(index)
        return self._walks and (step, state) == (1, _START) and self._spot(index) != self._spot(0)

    def _spot(self, index: int) -> int | None:
        return self._census.rest(index)[1]

    def _column(self, value: int) -> "array[int]":
        return array("i", [value]) * self.length

    def _enter(self, index: int) -> None:
        word, _, state, parent, h = self._census.brief(index)
        self.said.add(kind := WORDS[word])
        if parent is not None:
            self.depth[index] = self.depth[parent] + 1
            if kind != "expand" and not self._lists[parent]:
                self._lists[parent] = True
                self.listing.append(parent)
        if state is not None:
            if self.first[state] == NEVER:
                self._meet(index, kind, state, parent)
            elif kind == "duplicate" and (
                self._is_late_verdict(state, parent) or self.is_first_walk(index)
            ):
                self.duplicates.append(index)
            if kind == "pruned" and not self._on_dead_square[state]:
                self.prunes.append(index)
            if kind != "duplicate" and (kind != "pruned" or h is not None):
                self._read_values(index, kind, state, parent, h)
        elif kind != "pruned":
            self.orphans.append(index)
        if kind == "expand":
            self.expansions.append(index)
        self._previous = kind, state

    def _meet(self, index: int, kind: str, state: int, parent: int | None) -> None:
        player, boxes = self._layout_at(index)
        self.first[state] = index
        self._player[state] = player.bit_length() - 1
        self._same_boxes[state] = self._by_boxes.get(boxes, NEVER)
        self._by_boxes[boxes] = state
        self._on_dead_square[state] = bool(boxes & self.grid.dead_squares)
        if boxes == self.grid.goals and kind != "pruned":
            self.goal = min(self.goal, index)
        if parent is None and kind not in ("start", "pruned"):
            self.orphans.append(index)
        elif kind == "duplicate":
            self.duplicates.append(index)
        if parent is not None and kind != "expand" and not self.resumes:
            before = self.first_expanded[cast("int", self._census.brief(parent)[2])]
            self.resumes = before < parent and self._spot(before) == self._spot(parent)

    def _is_late_verdict(self, state: int, parent: int | None) -> bool:
        """Whether the state's first line only said that this same successor was generated."""
        if self.kept[state] != NEVER:
            return False
        word, _, _, first_parent, _ = self._census.brief(self.first[state])
        return WORDS[word] == "generated" and first_parent == parent

    def _layout_at(self, index: int) -> BitPosition:
        squares = self._census.cells(index)
        return self.grid.layout(squares[0], squares[1:])

    def _read_values(
        self, index: int, kind: str, state: int, parent: int | None, h: float | None
    ) -> None:
        _, spot, _, _, g, f, _ = self._census.rest(index)
        assert spot is not None
        if h is not None:
            self.said.add("h")
            if h > self._highest_h[spot] and (kind, h) != ("pruned", math.inf):
                self._highest_h[spot] = h
                if not self._on_dead_square[state]:
                    self.estimates.append(index)
        if kind == "start":
            self._begin_round(index)
        elif kind not in ("pruned", "generated"):  # which tells nothing of its fate
            line = _Kept(index, kind, state, spot, parent, g, priority(g, h, f))
            self._keep(line)
            if kind == "expand":
                self._note_lap(line)
                self._expand(line)

    def _keep(self, line: _Kept) -> None:
        if self.kept[line.state] == NEVER:
            self.kept[line.state] = line.at
        if line.f is not None and line.f > self.highest_kept:
            self.highest_kept = line.f
        if line.g is not None and line.parent is not None:
            self.g_counts_moves |= line.g > max(self.laps[-1].g, 0) + 1
        if line.kind == "cheaper":  # to expand it again is no waste
            self._expanded_before[self._identity(line)] = NEVER
        if line.state == _START and line.kind != "expand" and line.parent is not None:
            self._start_is_waiting = True
        if not self.depth_first:
            self.deepest = max(self.deepest, self.depth[line.at])
        elif line.kind == "expand":
            depth = min(self._shallowest[line.state], self._least_depth(line))
            self._shallowest[line.state], self.deepest = depth, max(self.deepest, depth)

    def _least_depth(self, line: _Kept) -> int:
        """In a recursion, any expansion that is one push away may be the true parent."""
        if line.parent is None or not self.said & {"new", "pruned"}:
            return 0
        layout = self._layout_at(line.at)
        parents = [self.state_of(one) for one, _ in self.grid.pulls(layout, layout.boxes)]
        parents.append(self._census.brief(line.parent)[2])
        return min(self._shallowest[state] for state in parents if state is not None) + 1

    def _note_lap(self, line: _Kept) -> None:
        kind, state = self._previous
        at_start = line.spot == _START or (line.state == _START and line.g == 0)
        if not self.expansions or kind == "start":
            pass
        elif at_start and not self._start_is_waiting:
            # A new iteration that was not announced or, in a tree search, a walk in a circle.
            self._begin_lap(line.at)
            if self.trace.lists_successors or line.g == 0 or line.parent is None:
                self._begin_round(line.at)
        elif state != line.state or kind == "expand":
            self.interleaved = False
        lap = self.laps[-1]
        if line.g is not None and line.g > lap.g:
            lap.g = line.g
        if line.f is not None and line.f > lap.f:
            lap.f = line.f

    def _expand(self, line: _Kept) -> None:
        index, state = line.at, line.state
        if self.first_expanded[state] == NEVER:
            if self._same_boxes[state] != NEVER:
                self.tells_regions_apart |= self.first_expanded[self._same_boxes[state]] != NEVER
            self.first_expanded[state] = index
            if 0 < self.first[state] < self.laps[-1].first:
                self.beyond_bound.append(self.first[state])
        self.last_expanded[state] = index
        self._note_repeat(line)
        if self.depth_first:
            self._follow_path(self._layout_at(index).boxes)
        if self.expansions and self.depth[index] < self.depth[self.expansions[-1]]:
            self.backtracks = True

    def _begin_lap(self, index: int) -> None:
        if self.laps[-1].first != index:
            self.laps.append(Lap(index))
            self.deepens = True

    def _begin_round(self, index: int) -> None:
        if self.expansions:
            self._begin_lap(index)
        self.round_start, self._start_is_waiting = index, False
        self._path.clear()

    def _follow_path(self, boxes: int) -> None:
        if path := self._path:
            while path and (path[-1] ^ boxes).bit_count() > 2:
                path.pop()
            self.depth_first = bool(path)
        path.append(boxes)

    def _identity(self, line: _Kept) -> int:
        """Where it walks or counts moves, the player's very square matters."""
        return line.spot if self._squares_matter else line.state

    def _note_repeat(self, line: _Kept) -> None:
        identity = self._identity(line)
        before = self._expanded_before[identity]
        if self.round_start <= before < NEVER:
            old_g = None if line.g is None else self.trace[before].g
            if line.g is None or old_g is None or line.g >= old_g:
                self.repeats.extend((line.at, before))
                return
        self._expanded_before[identity] = line.at
