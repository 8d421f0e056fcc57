"""The nodes of a feature-space search, in columns. A node is its row number."""

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.textbook.nodes import Nodes


class SearchTree:
    """`nodes` holds the states and their parents, as for A*. The other columns are FESS's own."""

    def __init__(self, position: WorkingPosition) -> None:
        self.position = position
        self.nodes = Nodes(self.position.board)
        self.nodes.clear()
        arena = self.position.board.arena
        self.weight = arena.ints(0)
        self.cell = arena.ints(0)
        self.best_on_path = arena.longs(0)  # a score
        # The macro move that led here.
        self.source = arena.shorts(0)
        self.target = arena.shorts(0)
        self.advisor = arena.flags(0)

    def resize(self, capacity: int) -> None:
        arena = self.position.board.arena
        self.weight = arena.resize_ints(self.weight, capacity)
        self.cell = arena.resize_ints(self.cell, capacity)
        self.best_on_path = arena.resize_longs(self.best_on_path, capacity)
        self.source = arena.resize_shorts(self.source, capacity)
        self.target = arena.resize_shorts(self.target, capacity)
        self.advisor = arena.resize_flags(self.advisor, capacity)

    def add(self, parent: int, weight: int) -> int:
        """Keep the drafted state. It starts in its parent's cell."""
        node = self.nodes.add(self.nodes.count, parent, self.position.player, 0, 0, 0)
        self.weight[node] = weight
        self.cell[node] = 0 if parent == NONE else self.cell[parent]
        return node

    def set_move(self, node: int, source: int, target: int, advisor: int) -> None:
        self.source[node], self.target[node], self.advisor[node] = source, target, advisor

    def square_of_box(self, node: int, box: int) -> int:
        return self.nodes.states[node * self.nodes.width + box]

    def load(self, node: int) -> None:
        self.position.load(self.nodes.states, node * self.nodes.width, self.nodes.entered[node])

    def play(self, node: int, box: int, target: int, player: int) -> None:
        """Load the position after a macro move. Drafting it puts its boxes in reading order."""
        self.load(node)
        self.position.carry(box, target)
        self.nodes.draft(self.position, player)
        self.position.undo()
        self.position.load(self.nodes.states, self.nodes.count * self.nodes.width, player)

    def describe(self, node: int) -> tuple[list[int], int, int, int]:
        """(boxes, player, weight, cell)."""
        boxes = [self.square_of_box(node, box) for box in range(self.nodes.width - 1)]
        return boxes, self.nodes.entered[node], self.weight[node], self.cell[node]

    def path(self, node: int) -> list[tuple[int, int, int, int, int]]:
        """The moves to a node, as (source, target, player before, player after, advisor)."""
        nodes, moves = self.nodes, []
        while (parent := nodes.parent[node]) != NONE:
            before, after = nodes.entered[parent], nodes.entered[node]
            moves.append((self.source[node], self.target[node], before, after, self.advisor[node]))
            node = parent
        return moves[::-1]
