"""What the microscope reports, as plain data. Squares and ids are as in `snapshot`."""

from collections import defaultdict
from typing import Self

from msgspec import Struct

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.watching.histogram import Histogram
from sokoscope.solver.search.snapshot import Node


class Layout(Struct, frozen=True):
    """What stays the same throughout a search."""

    dead: list[int]
    """The squares from which a box can reach no goal."""
    pulls: list[tuple[int, int, int]]
    """How the live squares are found, as (square, pulled from, pulls from a goal), nearest
    first. A goal is pulled from itself."""

    @classmethod
    def of(cls, board: Board) -> Self:
        live = sorted(board.live_squares(), key=lambda entry: entry[2])
        return cls(
            dead=[board.shown(square) for square in board.dead_squares()],
            pulls=[(board.shown(at), board.shown(toward), pulls) for at, toward, pulls in live],
        )


class Sample(Struct, frozen=True, array_like=True):
    step: int
    frontier: int
    f: float | None
    lower_bound: int | None
    memory: int
    """Bytes that the stored nodes take."""


class Route(Struct, frozen=True):
    """One box's part of the estimate."""

    box: int
    goal: int | None
    """None if the heuristic gives the box no goal."""
    cost: int | None
    """None is infinite."""
    path: list[int]
    """The squares from box to goal, both included."""


class NodeDetail(Struct, frozen=True):
    node: Node
    reachable: list[int]
    routes: list[Route]
    lurd: str
    """The moves from the start to this node."""
    expanded_at: int | None
    """The step that expanded it, if one has and the tree still records it."""


class TreeChunk(Struct, frozen=True):
    """The nodes with ids from `first` on, in columns. A node's entries never change."""

    first: int
    parent: list[int]
    """-1 for a start node. There is one for each round or phase."""
    step: list[int]
    """The step that generated the node, which is the step that expanded its parent."""
    verdict: list[str]
    """`new`, `cheaper`, `duplicate`, or the name of the rule that pruned it."""
    f: list[float | None]
    thresholds: list[tuple[int, float]]
    """(id of the start node, threshold) for each round of iterative deepening so far."""
    available: int
    """How many nodes the tree holds at this step."""
    truncated: bool
    """Whether the search has generated more nodes than the tree records."""
    dropped: list[tuple[int, int]] = []
    """(id, the newest id at the time) for the nodes that were dropped while a node of this chunk
    was the newest. The dropped one may be of an earlier chunk."""


class Statistics(Struct, frozen=True):
    """The shape of the search so far."""

    by_depth: list[tuple[int, int, int, int]]
    """(depth, nodes expanded, successors generated, successors kept)."""
    depth_bin: int
    """How many depths each row covers: 1 unless the search went very deep."""
    by_f: list[tuple[int, int]]
    """(f rounded down, nodes expanded). Infinite f is left out."""
    f_bin: int
    by_g_and_h: list[tuple[int, int, int]]
    """(g, h, nodes expanded). Empty for an uninformed search."""
    g_bin: int
    h_bin: int
    box_visits: list[tuple[int, int]]
    """(square, expanded nodes that had a box on it)."""

    @classmethod
    def of(
        cls,
        by_depth: Histogram,
        by_f: Histogram,
        by_g_and_h: Histogram,
        box_visits: list[tuple[int, int]],
    ) -> Self:
        rows: dict[int, list[int]] = defaultdict(lambda: [0, 0, 0])
        for depth, column, count in by_depth.cells():
            rows[depth][column] = count
        return cls(
            by_depth=[(depth, a, b, c) for depth, (a, b, c) in rows.items()],
            depth_bin=1 << by_depth.row_shift,
            by_f=[(f, count) for f, _, count in by_f.cells()],
            f_bin=1 << by_f.row_shift,
            by_g_and_h=by_g_and_h.cells(),
            g_bin=1 << by_g_and_h.row_shift,
            h_bin=1 << by_g_and_h.column_shift,
            box_visits=box_visits,
        )
