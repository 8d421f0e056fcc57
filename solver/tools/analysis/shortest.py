"""All the shortest solutions of a level at once."""

from sokoscope.solver.engine.codes import INFINITE, NONE
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.textbook.evaluator import Evaluator
from sokoscope.solver.tools.analysis.state_counter import StateCounter


class ShortestSolutions(StateCounter):
    """A count of the states that might lie on a solution of at most `bound` pushes.

    It keeps each push that leads one depth down as a link. After `run`, `tally` goes back over
    the links. The evaluator's estimate must never be too high, and must be 0 only at the goal.
    """

    def __init__(self, position: WorkingPosition, evaluator: Evaluator, bound: int) -> None:
        super().__init__(position, evaluator, "region")
        self.bound = bound
        arena = self.board.arena
        self.links = self.capacity = 0
        self.untallied = NONE
        # By link. Those of one node follow one another.
        self.source = arena.ints(0)
        self.child = arena.ints(0)
        self.box = arena.shorts(0)
        self.direction = arena.flags(0)
        self.changes = arena.ints(0)  # the fewest changes of box from this push to the goal
        # By node.
        self.first_link = arena.ints(0)
        self.ways: list[int] = []  # Python's integers, which cannot overflow

    def tally(self, budget: int) -> bool:
        """Go over at most `budget` links, and return whether all are done."""
        if self.untallied == NONE:
            self.untallied = self.links
            self.first_link = self.board.arena.ints(self.nodes.count)
            self.ways = [0] * self.nodes.count
            self.ways[0] = int(self.nodes.is_goal(0))
        for _ in range(min(budget, self.untallied)):
            self.untallied -= 1
            link = self.untallied
            node, child = self.source[link], self.child[link]
            self.first_link[node] = link
            self.changes[link] = INFINITE
            if self.nodes.h[child] == 0:
                self.changes[link] = 0
                self.ways[node] += 1
            elif self.ways[child]:
                box = self._landing(link)
                self.changes[link] = self._changes_after(self._best_link(child, box), box)
                self.ways[node] += self.ways[child]
        return self.untallied == 0

    def count(self) -> int:
        return self.ways[0]

    def tidiest(self) -> list[tuple[int, int, int]]:
        """The shortest solution that changes box least often.

        For each push: the box's square, the direction, and how many pushes were as good.
        """
        pushes = []
        node, box = 0, NONE
        while not self.nodes.is_goal(node):
            link = self.first_link[node]
            as_good = 0
            while link < self.links and self.source[link] == node:
                as_good += self.changes[link] < INFINITE
                link += 1
            link = self._best_link(node, box)
            pushes.append((self.box[link], self.direction[link], as_good))
            node, box = self.child[link], self._landing(link)
        return pushes

    def _best_link(self, node: int, last_box: int) -> int:
        best = link = self.first_link[node]
        while link < self.links and self.source[link] == node:
            if self._changes_after(link, last_box) < self._changes_after(best, last_box):
                best = link
            link += 1
        return best

    def _changes_after(self, link: int, last_box: int) -> int:
        return self.changes[link] + (self.box[link] != last_box)

    def _landing(self, link: int) -> int:
        return self.box[link] + self.board.step[self.direction[link]]

    def _link(self, node: int, move: int, child: int) -> None:
        if self.nodes.h[child] == 0:
            self.bound = self.nodes.depth[child]
        if self.links == self.capacity:
            arena = self.board.arena
            self.capacity += self.capacity // 2 + 256
            self.source = arena.resize_ints(self.source, self.capacity)
            self.child = arena.resize_ints(self.child, self.capacity)
            self.box = arena.resize_shorts(self.box, self.capacity)
            self.direction = arena.resize_flags(self.direction, self.capacity)
            self.changes = arena.resize_ints(self.changes, self.capacity)
        self.source[self.links] = node
        self.child[self.links] = child
        self.box[self.links] = self.moves.entered[move]
        self.direction[self.links] = self.moves.direction[move]
        self.links += 1
