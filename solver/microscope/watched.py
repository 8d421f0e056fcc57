"""A search that records its history, and answers questions about any part of it."""

from collections import defaultdict
from functools import cached_property
from typing import Literal

from msgspec.structs import replace

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import INFINITE, LAST_PRIORITY, NONE, SOLVED, WHOLE
from sokoscope.solver.engine.heuristics.base import Heuristic
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.tracer import Tracer
from sokoscope.solver.engine.watching.recorder import Recorder
from sokoscope.solver.engine.workbench import Workbench
from sokoscope.solver.level import Level
from sokoscope.solver.microscope.views import (
    Layout,
    NodeDetail,
    Route,
    Sample,
    Statistics,
    TreeChunk,
)
from sokoscope.solver.registry import ALGORITHMS, HEURISTICS
from sokoscope.solver.rules import Game
from sokoscope.solver.search import Search
from sokoscope.solver.snapshot import Node
from sokoscope.solver.translation import f_value


class WatchedSearch(Search):
    """Watching changes nothing about the search, not even when it meets its memory limit."""

    _MEMO_SIZE = 4_000_000

    def rewind(self) -> None:
        """Go back to step 0."""
        if self.step == 0 and self.status != "solved":
            return
        self._result = None
        self.seconds = 0.0
        self._allow_memory(self.settings.memory_limit)
        self._reset()

    def run_until(self, event: Literal["next-f", "next-pruning"], *, seconds: float) -> bool:
        """Whether the event, or the end, came within the time."""
        recorder = self._recorder
        recorder.stop_at_new_layer = event == "next-f"
        recorder.stop_at_pruning = event == "next-pruning"
        ended = self.run(seconds=seconds) != "searching"
        recorder.stop_at_new_layer = recorder.stop_at_pruning = False
        return ended or recorder.stopped

    def layout(self) -> Layout:
        board = self._loop.board
        live = sorted(board.live_squares(), key=lambda entry: entry[2])
        return Layout(
            dead=self._translator.squares(board.dead_squares()),
            pulls=[(board.shown(at), board.shown(toward), pulls) for at, toward, pulls in live],
        )

    def history(self) -> list[Sample]:
        now = self._recorder.sample(self._loop)
        samples = [*(sample for sample in self._recorder.samples if sample[0] < self.step), now]
        return [
            Sample(step, frontier, f_value(f), bound, memory)
            for step, frontier, f, bound, memory in samples
        ]

    def routes(self) -> list[Route]:
        """The estimate of the shown node."""
        position = self._loop.position
        self._tracer.position.arrange(position.box_list(), position.player)
        return self._routes()

    def frontier(self, limit: int) -> list[Node]:
        upcoming = self._loop.frontier.upcoming(limit)
        return [self._translator.node(*self._loop.nodes.describe(node)) for node in upcoming]

    def inspect(self, node_id: int) -> NodeDetail | None:
        """None if the node is neither in the journal nor still stored."""
        journal, nodes = self._recorder.journal, self._loop.nodes
        if 0 <= node_id < journal.count:
            path = journal.path(node_id)
            g, h, priority, expanded_at = journal.scores(node_id)
        elif 0 <= node_id < self._loop.next_id and (row := nodes.find(node_id)) != NONE:
            path = nodes.path(row)
            *_, depth, g, h = nodes.describe(row)
            priority, expanded_at = self._loop.priority.of(g, h, depth), 0
        else:
            return None
        lurd = self._tracer.trace(path)
        position = self._tracer.position
        node = self._translator.node(
            node_id, position.box_list(), position.player, len(path) - 1, g, h
        )
        return NodeDetail(
            node=replace(node, f=f_value(priority)),
            reachable=self._translator.squares(self._tracer.walk.region()),
            routes=self._routes(),
            lurd=lurd,
            expanded_at=expanded_at or None,
        )

    def position(self, node_id: int) -> Level | None:
        """The node as a level of its own."""
        detail = self.inspect(node_id)
        if detail is None:
            return None
        game = Game(self.level)
        for letter in detail.lurd:
            game.move(letter)
        return game.position()

    def solution_path(self) -> list[int]:
        if self._loop.status != SOLVED:
            return []
        return [node_id for node_id, _, _ in self._loop.nodes.path(self._loop.node)]

    def tree(self, first: int, limit: int) -> TreeChunk:
        journal = self._recorder.journal
        entries = journal.entries(min(first, journal.count), min(first + limit, journal.count))
        return TreeChunk(
            first=first,
            parent=[entry[0] for entry in entries],
            step=[entry[1] for entry in entries],
            verdict=[self._translator.verdict_name(entry[2]) for entry in entries],
            f=[f_value(entry[3]) for entry in entries],
            thresholds=[
                (node_id, threshold // WHOLE)
                for node_id, threshold in self._recorder.rounds
                if threshold != LAST_PRIORITY
            ],
            available=journal.count,
            truncated=self._loop.next_id > journal.count,
        )

    def statistics(self) -> Statistics:
        recorder = self._recorder
        by_depth: dict[int, list[int]] = defaultdict(lambda: [0, 0, 0])
        for depth, column, count in recorder.by_depth.cells():
            by_depth[depth][column] = count
        return Statistics(
            by_depth=[(depth, a, b, c) for depth, (a, b, c) in by_depth.items()],
            depth_bin=1 << recorder.by_depth.row_shift,
            by_f=[(f, count) for f, _, count in recorder.by_f.cells()],
            f_bin=1 << recorder.by_f.row_shift,
            by_g_and_h=recorder.by_g_and_h.cells(),
            g_bin=1 << recorder.by_g_and_h.row_shift,
            h_bin=1 << recorder.by_g_and_h.column_shift,
            box_visits=[(self._loop.board.shown(at), n) for at, n in recorder.box_visits()],
        )

    def _reset(self) -> None:
        self._recorder = self._loop.observer = Recorder(self._loop.board.size)
        super()._reset()

    def _wants_pause(self) -> bool:
        return self._recorder.stopped

    @cached_property
    def _tracer(self) -> Tracer:
        """A position of our own, in memory of our own, on which to lay out any node."""
        return Tracer(Board(self.level, Arena(), self._deadline))

    @cached_property
    def _heuristic(self) -> Heuristic:
        settings = self._translator.settings
        name = settings.heuristic if ALGORITHMS[settings.algorithm].informed else "zero"
        return HEURISTICS[name].build(Workbench(self._tracer.position))

    def _routes(self) -> list[Route]:
        routes = []
        for cost, squares in self._heuristic.routes():
            path = self._translator.squares(squares)
            goal = path[-1] if len(path) > 1 or cost == 0 else None
            routes.append(Route(path[0], goal, cost if cost < INFINITE else None, path))
        return routes
