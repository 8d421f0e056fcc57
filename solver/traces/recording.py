"""Writes the trace of one of our textbook searches."""

import math
from collections.abc import Callable
from time import perf_counter

from sokoscope.solver.model.level import BOXES, Level, cells, inside
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.search import Search
from sokoscope.solver.search.snapshot import Node, Snapshot, Successor
from sokoscope.solver.search.solving import SLICE_SECONDS, Watch
from sokoscope.solver.traces.lines import (
    dropped_line,
    header,
    position_line,
    restart_line,
    solution_line,
)


def write_trace(
    search: Search, write: Callable[[str], object], watch: Watch = lambda _: None
) -> Result:
    """Run the search to its end, and write each step as it is taken.

    Writing takes far longer than searching, so it counts toward the time limit.
    """
    level, settings = search.level, search.settings
    # Where a state can be listed as new twice, its position does not tell which node is meant.
    relists = settings.search == "tree" or not ALGORITHMS[settings.algorithm].complete
    lines = _StepLines(level, names_nodes=relists)
    write(header(level, settings.cost))
    start = search.snapshot()
    if start.threshold is not None:
        write(restart_line(start.threshold))
    written, watched = 0, perf_counter()
    began = watched - search.seconds
    for snapshot in search:
        if snapshot.step > written:
            written = snapshot.step
            write(lines.of_step(snapshot))
        elif not written:  # a trace without a position would not open
            write(lines.of_start(start))
        search.seconds = perf_counter() - began
        if perf_counter() > watched + SLICE_SECONDS:
            watch(search)
            watched = perf_counter()
    result = search.result()
    assert result
    if result.solution:
        write(solution_line(result.solution.lurd))
    return result


class _StepLines:
    def __init__(self, level: Level, *, names_nodes: bool) -> None:
        self._cells = [
            (row + 1, column + 1) for row in range(level.height) for column in range(level.width)
        ]
        floor = inside(level)
        self._walled_off = [(r + 1, c + 1) for r, c in cells(level, BOXES) if (r, c) not in floor]
        self._names_nodes = names_nodes

    def of_start(self, snapshot: Snapshot) -> str:
        return self._line("new", snapshot.node.player, snapshot.node.boxes, snapshot.node, snapshot)

    def of_step(self, snapshot: Snapshot) -> str:
        node = snapshot.node
        lines = [self._line("expand", node.player, node.boxes, node, snapshot)]
        if node.id and not node.depth:
            lines.insert(0, restart_line(snapshot.threshold))
        for child in snapshot.successors:
            player, boxes = child.target, node.boxes
            if child.pushed:
                player = child.source
                boxes = [child.target if box == child.source else box for box in boxes]
            lines.append(self._line(child.verdict, player, boxes, child, snapshot))
        return "".join([*lines, *map(dropped_line, snapshot.dropped)])

    def _line(
        self, kind: str, player: int, boxes: list[int], node: Node | Successor, snapshot: Snapshot
    ) -> str:
        h, f = node.h, node.f
        if kind != "pruned":  # a snapshot's None is then infinite, if the search has an h at all
            h = math.inf if h is None and snapshot.weight else h
            f = math.inf if f is None else f
        return position_line(
            kind,
            self._cells[player],
            [self._cells[box] for box in boxes] + self._walled_off,
            g=node.g,
            h=h,
            f=None if h is not None and f == node.g + h else f,
            node=node.id if self._names_nodes and kind == "expand" else None,
            why=node.rule if isinstance(node, Successor) else None,
        )
