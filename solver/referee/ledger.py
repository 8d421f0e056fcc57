"""One reading of a trace: when each state was met, and which lines need a closer look."""

import math
import time
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from sokoscope.solver.referee.bits import BitBoard, BitPosition
from sokoscope.solver.slices import Slices
from sokoscope.solver.traces.trace import Trace, TraceLine

NEVER = 2**31 - 1
"""Later than any line."""
_LINES_A_SLICE = 500


@dataclass
class Lap:
    """From one expansion of the start to the next, with the highest g and f expanded in it."""

    first: int
    g: float = -math.inf
    f: float = -math.inf


def priority(line: TraceLine) -> float | None:
    """What a search would hold against its bound."""
    if line.f is not None or line.g is None:
        return line.f
    return line.g + (line.h or 0)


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
        self._last_at_spot = self._column(NEVER)
        self._highest_h = array("d", [0]) * self.length  # by spot

        self.expansions = array("i")
        self.listing = array("i")
        """The expansions that list a successor, each once or more."""
        self.orphans, self.duplicates, self.prunes = array("i"), array("i"), array("i")
        self.estimates, self.repeats = array("i"), array("i")
        self.said: set[str] = set()
        """The first words that the program used, and `h` if it gave one."""

        self.goal = NEVER
        self.round_start = 0
        self.laps = [Lap(0)]
        self.deepens = False
        self.lists_beyond_bound = False
        """Whether a position was listed in one lap, and first expanded in a later one."""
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

    def read(self, deadline: float) -> Slices[None]:
        previous = start = self.trace[0]
        for index in range(self.length):
            if index % _LINES_A_SLICE == _LINES_A_SLICE - 1:
                yield
                if time.monotonic() > deadline:
                    self.length, self.whole = index, False
                    return
            line = self.trace[index]
            self.said.add(line.kind)
            if line.state is not None:
                self._enter(line, line.state, previous, start)
            elif line.kind != "pruned":
                self.orphans.append(index)
            if line.kind == "expand":
                self.expansions.append(index)
            previous = line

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
        if layout.boxes not in self._by_boxes:
            return None
        region = self.grid.region(layout)
        for state in self.with_boxes(layout.boxes):
            if region & self.grid.mask([self.trace[self.first[state]].player]):
                return state
        return None

    def when(self, column: "array[int]", layout: BitPosition) -> int:
        """The entry of a position's state in one of the columns by state."""
        state = self.state_of(layout)
        return NEVER if state is None else column[state]

    def in_last_round(self, state: int | None) -> bool:
        """Whether it was expanded there."""
        return state is not None and self.round_start <= self.last_expanded[state] < NEVER

    def _column(self, value: int) -> "array[int]":
        return array("i", [value]) * self.length

    def _enter(self, line: TraceLine, state: int, previous: TraceLine, start: TraceLine) -> None:
        index, kind, parent = line.index, line.kind, line.parent
        if self.first[state] == NEVER:
            self._meet(line, state)
        if parent is not None:
            self.depth[index] = self.depth[parent] + 1
            if kind != "expand" and parent not in self.listing[-1:]:
                self.listing.append(parent)
        if kind == "start":
            self._begin_round(index)
        elif kind == "pruned":
            self.prunes.append(index)
        elif kind != "duplicate":
            self._keep(line, state, start)
        if kind == "expand":
            self._expand(line, state, previous, start)
        if line.h is not None and kind != "duplicate":
            self._note_estimate(line, line.h)

    def _meet(self, line: TraceLine, state: int) -> None:
        index, boxes = line.index, self.grid.mask(line.boxes)
        self.first[state] = index
        self._same_boxes[state] = self._by_boxes.get(boxes, NEVER)
        self._by_boxes[boxes] = state
        if boxes == self.grid.goals and line.kind != "pruned":
            self.goal = min(self.goal, index)
        if line.parent is None and line.kind not in ("start", "pruned"):
            self.orphans.append(index)
        elif line.kind == "duplicate":
            self.duplicates.append(index)

    def _keep(self, line: TraceLine, state: int, start: TraceLine) -> None:
        if line.kind == "generated":  # which tells nothing of its fate
            return
        self.kept[state] = min(self.kept[state], line.index)
        if (f := priority(line)) is not None:
            self.highest_kept = max(self.highest_kept, f)
        if line.kind == "cheaper":  # to expand it again is no waste
            self._last_at_spot[self._identity(line)] = NEVER
        self._start_is_waiting |= (
            line.kind != "expand" and state == start.state and bool(line.parent)
        )
        if line.kind == "expand" or not self.depth_first:
            self._shallowest[state] = min(self._shallowest[state], self._least_depth(line))
            self.deepest = max(self.deepest, self._shallowest[state])

    def _least_depth(self, line: TraceLine) -> int:
        """In a recursion, any expansion that is one push away may be the true parent."""
        if line.parent is None or not self.said & {"new", "pruned"}:
            return 0
        parents = [self.trace.brief(line.parent)[2]]
        if self.depth_first:
            layout = self.layout(line)
            parents += [self.state_of(one) for one, _ in self.grid.pulls(layout, layout.boxes)]
        return min(self._shallowest[state] for state in parents if state is not None) + 1

    def _expand(self, line: TraceLine, state: int, previous: TraceLine, start: TraceLine) -> None:
        index = line.index
        at_start = line.spot == start.spot or (state == start.state and line.g == 0)
        if at_start and line.step > 1 and previous.kind != "start" and not self._start_is_waiting:
            # A new iteration that was not announced or, in a tree search, a walk in a circle.
            self._begin_lap(index)
            if self.trace.lists_successors or line.g == 0 or line.parent is None:
                self._begin_round(index)
        elif line.step > 1 and previous.kind != "start":
            self.interleaved &= previous.state == state and previous.kind != "expand"
        if self.first_expanded[state] == NEVER:
            if self._same_boxes[state] != NEVER:
                self.tells_regions_apart |= self.first_expanded[self._same_boxes[state]] != NEVER
            self.first_expanded[state] = index
            self.lists_beyond_bound |= 0 < self.first[state] < self.laps[-1].first
        self.last_expanded[state] = index
        self._note_repeat(line)
        if self.depth_first:
            self._follow_path(line)
        if self.expansions and self.depth[index] < self.depth[self.expansions[-1]]:
            self.backtracks = True
        if line.g is not None:
            lap = self.laps[-1]
            self.g_counts_moves |= line.g > max(lap.g, 0) + 1 and line.parent is not None
            lap.g = max(lap.g, line.g)
        if (f := priority(line)) is not None:
            self.laps[-1].f = max(self.laps[-1].f, f)

    def _begin_lap(self, index: int) -> None:
        if self.laps[-1].first != index:
            self.laps.append(Lap(index))
            self.deepens = True

    def _begin_round(self, index: int) -> None:
        if self.expansions:
            self._begin_lap(index)
        self.round_start, self._start_is_waiting = index, False
        self._path.clear()

    def _follow_path(self, line: TraceLine) -> None:
        boxes, path = self.grid.mask(line.boxes), self._path
        if path:
            while path and (path[-1] ^ boxes).bit_count() > 2:
                path.pop()
            self.depth_first = bool(path)
        path.append(boxes)

    def _identity(self, line: TraceLine) -> int:
        """Where moves are counted, the player's very square matters."""
        identity = line.spot if self.trace.cost == "moves" else line.state
        assert identity is not None
        return identity

    def _note_repeat(self, line: TraceLine) -> None:
        identity = self._identity(line)
        before = self._last_at_spot[identity]
        if self.round_start <= before < NEVER:
            old_g = None if line.g is None else self.trace[before].g
            if line.g is None or old_g is None or line.g >= old_g:
                self.repeats.extend((line.index, before))
                return
        self._last_at_spot[identity] = line.index

    def _note_estimate(self, line: TraceLine, h: float) -> None:
        assert line.spot is not None
        self.said.add("h")
        if h > self._highest_h[line.spot] and (line.kind, h) != ("pruned", math.inf):
            self._highest_h[line.spot] = h
            self.estimates.append(line.index)
