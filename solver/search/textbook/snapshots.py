"""Turns the engine's numbers into the names and squares of a snapshot."""

from collections.abc import Iterable

from sokoscope.solver.engine.codes import (
    INFINITE,
    LAST_PRIORITY,
    LETTERS,
    NO_PRIORITY,
    NONE,
    PRUNED,
    WHOLE,
)
from sokoscope.solver.engine.textbook import readout
from sokoscope.solver.engine.textbook.loop import BestFirstLoop
from sokoscope.solver.engine.textbook.narrow import BeamLoop, ClimbingLoop
from sokoscope.solver.engine.walk import Walk
from sokoscope.solver.model.rules import DIRECTION_NAMES
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.snapshot import (
    Climb,
    Counters,
    Node,
    Snapshot,
    Status,
    Successor,
    Verdict,
)
from sokoscope.solver.search.trust import can_prove

_VERDICTS: tuple[Verdict, ...] = ("new", "cheaper", "duplicate", "pruned")


def f_value(priority: float) -> float | None:
    return None if priority == LAST_PRIORITY else _plain(priority)


def _plain(number: float) -> float:
    """An int if it is whole, so that it prints as one."""
    return int(number) if number % 1 == 0 else number


class TextbookSnapshots:
    def __init__(self, loop: BestFirstLoop, settings: Settings) -> None:
        self._loop = loop
        self._algorithm = ALGORITHMS[settings.algorithm]
        self._rules = settings.rules
        self.proves = can_prove(settings)
        self._walk = Walk(loop.position)

    def snapshot(self, status: Status) -> Snapshot:
        loop = self._loop
        successors = [
            self._successor(loop.next_id - loop.successor_count + number, raw)
            for number, raw in enumerate(readout.successors(loop))
        ]
        position = loop.position
        bounded = loop.threshold not in (NO_PRIORITY, LAST_PRIORITY)
        return Snapshot(
            step=loop.expanded,
            status=status,
            algorithm=self._algorithm.name,
            weight=loop.priority.h_weight / WHOLE,
            threshold=f_value(loop.threshold) if bounded else None,
            node=self.node(
                loop.node_id, position.box_list(), position.player, loop.depth, loop.g, loop.h
            ),
            reachable=self.squares(self._walk.region()),
            successors=successors,
            counters=self._counters(),
            lower_bound=loop.lower_bound if self.proves and status != "unsolvable" else None,
            early_goal=None if loop.early_goal == NONE else loop.nodes.describe(loop.early_goal)[0],
            dropped=loop.dropped() if isinstance(loop, BeamLoop) else [],
            climb=Climb(loop.restart, loop.walk_length) if isinstance(loop, ClimbingLoop) else None,
        )

    def node(self, node_id: int, boxes: list[int], player: int, depth: int, g: int, h: int) -> Node:
        f = f_value(self._loop.priority.of(g, h, depth))
        player = self._loop.board.shown(player)
        return Node(node_id, self.squares(boxes), player, depth, g, self._h_value(h), f)

    def squares(self, squares: Iterable[int]) -> list[int]:
        return list(map(self._loop.board.shown, squares))

    def verdict_name(self, verdict: int) -> str:
        """A pruned successor goes by the name of its rule."""
        return self._rules[verdict - PRUNED] if verdict >= PRUNED else _VERDICTS[verdict]

    def _h_value(self, h: int | None) -> float | None:
        if h is None or h == INFINITE or not self._algorithm.informed:
            return None
        return h if h >= 0 else _plain(self._loop.evaluator.fractions.unpack(h))

    def _successor(self, node_id: int, raw: readout.RawSuccessor) -> Successor:
        source, target, direction, pushed, verdict, g, h, twin, culprits = raw
        loop, board = self._loop, self._loop.board
        return Successor(
            id=node_id,
            source=board.shown(source),
            target=board.shown(target),
            direction=DIRECTION_NAMES[LETTERS[direction]],
            pushed=pushed,
            verdict=_VERDICTS[min(verdict, PRUNED)],
            g=g,
            h=self._h_value(h),
            f=None if h is None else f_value(loop.priority.of(g, h, loop.depth + 1)),
            twin=twin,
            rule=self.verdict_name(verdict) if verdict >= PRUNED else None,
            culprits=self.squares(sorted(filter(board.is_shown, culprits))),
        )

    def _counters(self) -> Counters:
        loop = self._loop
        new, cheaper, duplicate, *pruned = readout.verdict_counts(loop)
        return Counters(
            expanded=loop.expanded,
            generated=loop.generated,
            new=new,
            cheaper=cheaper,
            duplicate=duplicate,
            pruned=dict(zip(self._rules, pruned, strict=True)),
            frontier=loop.waiting,
            stored=loop.nodes.count,
        )
