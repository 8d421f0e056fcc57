"""Records the history of a textbook search, and answers questions about any part of it."""

import math
from functools import cached_property

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import INFINITE, NONE, SOLVED
from sokoscope.solver.engine.context import Context
from sokoscope.solver.engine.deadline import Deadline
from sokoscope.solver.engine.heuristics.base import Heuristic
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.textbook.narrow import BeamLoop
from sokoscope.solver.engine.tracer import Tracer
from sokoscope.solver.engine.watching.recorder import Recorder
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.inspect.inspector import Inspector
from sokoscope.solver.search.inspect.timeline import Event
from sokoscope.solver.search.inspect.views import (
    NodeDetail,
    Route,
    Sample,
    Statistics,
    TreeChunk,
)
from sokoscope.solver.search.registry import HEURISTICS
from sokoscope.solver.search.snapshot import Node
from sokoscope.solver.search.textbook.driver import Textbook
from sokoscope.solver.search.textbook.snapshots import f_value

_MOST_ROUTES = 500
"""More take longer to work out than a frame has, and are too many to make out."""


class TextbookInspector(Inspector):
    def __init__(self, textbook: Textbook) -> None:
        self._textbook = textbook
        self._loop = textbook.loop
        self._translator = textbook.translator
        self.stop_at: Event | None = None
        self._recorder = self._loop.observer = Recorder(self._loop.board.size)

    @property
    def stopped(self) -> bool:
        return self._recorder.stopped

    def run(self, budget: int) -> None:
        self._recorder.stop_at_new_layer = self.stop_at == "next-f"
        self._recorder.stop_at_pruning = self.stop_at == "next-pruning"
        self._loop.run(budget)

    def history(self) -> list[Sample]:
        now = self._recorder.sample(self._loop)
        samples = [
            *(sample for sample in self._recorder.samples if sample[0] < self._loop.expanded),
            now,
        ]
        return [
            Sample(step, frontier, f_value(f), bound if self._translator.proves else None, memory)
            for step, frontier, f, bound, memory in samples
        ]

    def routes(self) -> list[Route]:
        position = self._loop.position
        self._tracer.position.arrange(position.box_list(), position.player)
        return self._routes()

    def frontier(self, limit: int) -> list[Node]:
        taken = self._loop.early_goal if self._loop.status == SOLVED else NONE
        upcoming = [node for node in self._loop.frontier.upcoming(limit + 1) if node != taken]
        del upcoming[limit:]
        return [self._translator.node(*self._loop.nodes.describe(node)) for node in upcoming]

    def inspect(self, node_id: int) -> NodeDetail | None:
        journal, nodes = self._recorder.journal, self._loop.nodes
        if 0 <= node_id < journal.count:
            path = journal.path(node_id)
            g, h, expanded_at = journal.scores(node_id)
        elif 0 <= node_id < self._loop.next_id and (row := nodes.find(node_id)) != NONE:
            path = nodes.path(row)
            *_, g, h = nodes.describe(row)
            expanded_at = 0
        else:
            return None
        lurd = self._tracer.trace(path)
        position = self._tracer.position
        node = self._translator.node(
            node_id, position.box_list(), position.player, len(path) - 1, g, h
        )
        return NodeDetail(
            node=node,
            reachable=self._translator.squares(self._tracer.walk.region()),
            routes=self._routes(),
            lurd=lurd,
            expanded_at=expanded_at or None,
        )

    def solution_path(self) -> list[int]:
        if self._loop.status != SOLVED:
            return []
        return [node_id for node_id, _, _ in self._loop.nodes.path(self._loop.node)]

    def tree(self, first: int, limit: int) -> TreeChunk:
        journal = self._recorder.journal
        span = min(first, journal.count), min(first + limit, journal.count)
        entries = journal.entries(*span)
        return TreeChunk(
            first=first,
            parent=[entry[0] for entry in entries],
            step=[entry[1] for entry in entries],
            verdict=[self._translator.verdict_name(entry[2]) for entry in entries],
            f=[f_value(self._loop.priority.of(*entry[3:])) for entry in entries],
            thresholds=[
                (node_id, threshold)
                for node_id, priority in self._recorder.rounds
                if (threshold := f_value(priority)) is not None
            ],
            available=journal.count,
            truncated=self._loop.next_id > journal.count,
            dropped=journal.drops(*span) if isinstance(self._loop, BeamLoop) else [],
        )

    def statistics(self) -> Statistics:
        recorder = self._recorder
        visits = [(self._loop.board.shown(at), count) for at, count in recorder.box_visits()]
        return Statistics.of(*recorder.histograms(), visits)

    @cached_property
    def _tracer(self) -> Tracer:
        """A position of our own, in memory of our own, on which to lay out any node."""
        return Tracer(Board(self._textbook.level, Arena(), Deadline(math.inf)))

    @cached_property
    def _heuristic(self) -> Heuristic:
        settings = self._textbook.settings
        informed = ALGORITHMS[settings.algorithm].informed
        choice = settings.heuristic_choice if informed else HEURISTICS["zero"]
        return choice.build(Context(self._tracer.position))

    def _routes(self) -> list[Route]:
        routes: list[Route] = []
        if self._loop.board.goal_count > _MOST_ROUTES:
            return routes
        for cost, squares in self._heuristic.routes():
            path = self._translator.squares(squares)
            goal = path[-1] if len(path) > 1 or cost == 0 else None
            routes.append(Route(path[0], goal, cost if cost < INFINITE else None, path))
        return routes
