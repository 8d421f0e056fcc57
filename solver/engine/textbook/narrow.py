"""Beam search and hill climbing: the best-first loop with a frontier that drops nodes for good.

They name their base classes because Cython cannot reach a C method through `super()`.
"""
# ruff: noqa: SLF001

from random import Random

from sokoscope.solver.engine.codes import DROPPED, NONE
from sokoscope.solver.engine.textbook.beam import Beam
from sokoscope.solver.engine.textbook.loop import BestFirstLoop
from sokoscope.solver.engine.textbook.nodes import Nodes
from sokoscope.solver.engine.textbook.parts import Parts
from sokoscope.solver.engine.textbook.reached import Reached


class Forgetful(Reached):
    """The state of a node that was dropped counts as new if it comes up again."""

    def __init__(self, nodes: Nodes, table: Reached) -> None:
        super().__init__(nodes)
        self.table = table

    def clear(self) -> None:
        self.table.clear()

    def reserve(self, more: int) -> None:
        self.table.reserve(more)

    def prefetch(self, key: int) -> None:
        self.table.prefetch(key)

    def find(self, key: int) -> int:
        twin = self.table.find(key)
        return NONE if twin == NONE or self.nodes.stage[twin] == DROPPED else twin

    def add(self, node: int) -> None:
        self.table.add(node)


class BeamLoop(BestFirstLoop):
    """Breadth-first, keeping only the `width` best nodes of each depth.

    The worst are dropped as soon as there are too many, so at most twice the width ever wait.
    """

    def __init__(self, parts: Parts, width: int) -> None:
        BestFirstLoop.__init__(self, parts)
        assert isinstance(parts.frontier, Beam)
        self.beam = parts.frontier
        self.width = width
        self.drops = self.board.arena.ints(self.moves.most)  # a step drops no more than it adds
        self.drop_count = 0

    def dropped(self) -> list[int]:
        """The ids of the nodes that the latest expansion dropped."""
        return sorted([self.nodes.ids[self.drops[index]] for index in range(self.drop_count)])

    def _join_frontier(self) -> None:
        self.beam.add_from(self.first_child)
        while self.beam.count > self.width and self.early_goal == NONE:
            self._drop(self.beam.take_worst())

    def _drop(self, node: int) -> None:
        self.nodes.stage[node] = DROPPED
        self.waiting -= 1
        self.drops[self.drop_count] = node
        self.drop_count += 1
        self.observer.dropped(self, node)

    def _load(self, node: int) -> None:
        BestFirstLoop._load(self, node)
        self.drop_count = 0


class ClimbingLoop(BeamLoop):
    """Steepest descent: a beam of one, whose node must have a lower f than its parent.

    A random position would come with no path from the start. So restart number N gets to one by
    a random walk from the start, of 1 to N moves, and climbs from there.
    """

    def __init__(self, parts: Parts, restarts: int, seed: int) -> None:
        BeamLoop.__init__(self, parts, 1)
        self.restarts = restarts
        self.seed = seed

    def reset(self) -> None:
        self.random = Random(self.seed).random  # the one method that Python promises not to change
        self.restart = self.walk_length = 0
        BeamLoop.reset(self)

    def _first_in_frontier(self) -> int:
        node = BeamLoop._first_in_frontier(self)
        if node == NONE and self.restart < self.restarts:
            self.restart += 1
            self.walk_length = 1 + self._random_below(self.restart)
            self._add_start()
            return BeamLoop._first_in_frontier(self)
        return node

    def _join_frontier(self) -> None:
        if self.depth < self.walk_length and self.early_goal == NONE:
            self._keep_one_at_random()
            return
        BeamLoop._join_frontier(self)
        beam = self.beam
        if beam.count and self.early_goal == NONE and self._f_of(beam.gathered[0]) >= self.f:
            self._drop(beam.take_worst())

    def _keep_one_at_random(self) -> None:
        chosen = self.first_child + self._random_below(self.nodes.count - self.first_child)
        for node in range(self.first_child, self.nodes.count):
            if node == chosen:
                self.beam.add(node)
            else:
                self._drop(node)

    def _random_below(self, limit: int) -> int:
        return int(self.random() * limit)
