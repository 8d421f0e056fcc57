"""The backward search: pull the boxes off their goals, and find the most interesting start."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import FREE, NONE
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.textbook.nodes import Nodes
from sokoscope.solver.engine.textbook.reached import StateTable
from sokoscope.solver.engine.walk import Walk

# What a push adds to a start's interest, and what more it adds for being of these kinds.
PUSH = 1
TURN = 1
CHANGE = 3
AWAY = 4

# What a box adds to the spread: for each push from a goal, and for being off the goals at all.
STRIDE = 4
OFF_GOAL = 24

PATIENCE = 10  # layers that a beam may go without a wider spread
LOOKUP_WORK = 4


class BackwardSearch:
    """Breadth-first over pulls, on a board whose boxes all stand on goals.

    A node's `g` is the interest of the dullest shortest way found from it to the goal. Once a
    layer outgrows the beam, ways may have needless detours, which would pass for interest. From
    then on nodes are kept and judged by `h`: how far the boxes are spread, less the effort.

    The table holds boxes alone. A region is known by which sides of the boxes it touches, and a
    pull leaves the player at one of them, so only a new state needs a flood.
    """

    def __init__(self, board: Board, beam: int, deepest: int) -> None:
        self.board = board
        self.beam = beam
        self.deepest = deepest
        self.far_enough = deepest // board.goal_count + 1
        self.position = WorkingPosition(board)
        self.walk = Walk(self.position)
        self.nodes = Nodes(board)
        self.reached = StateTable(self.nodes)
        self.nodes.clear()
        self.reached.clear()
        self.capacity = 0
        self.sides = self.board.arena.flags(0)  # for each box of each node, a bit a direction
        self.sibling = self.board.arena.ints(0)  # an earlier node with the same boxes
        self.exhaustive = True
        self.best = NONE
        self.interest = self.work = self.next = self.layer_end = 0
        self.cutoff = self.ties = self.widest_spread = self.stalled = 0
        self._add_endings()

    def run(self, budget: int) -> bool:
        """Do about `budget` more work, in squares flooded, and return whether all is done."""
        pause_at = self.work + budget
        while self.work < pause_at:
            if self.next == self.layer_end and not self._begin_layer():
                return True
            node = self.next
            self.next += 1
            if not self.exhaustive and self.nodes.h[node] <= self.cutoff:
                if self.nodes.h[node] < self.cutoff or not self.ties:
                    continue
                self.ties -= 1
            self._expand(node)
        return False

    def start(self) -> tuple[list[int], list[int], list[tuple[int, int]]]:
        """The best start: boxes, the player's region, and pushes as (square, direction)."""
        boxes = self.nodes.describe(self.best)[1]
        behind = self.nodes.entered[self.best] + self.board.step[self.nodes.direction[self.best]]
        self.position.arrange(boxes, behind)
        pulls = self.nodes.path(self.best)[:0:-1]
        return boxes, self.walk.region(), [(box, direction ^ 1) for _, box, direction in pulls]

    def _add_endings(self) -> None:
        """The player may end in any of the regions that the placed boxes leave."""
        self.position.arrange(self.board.start_boxes, self.board.start_player)
        covered: set[int] = set()
        for square in range(self.board.size):
            if self.position.cells[square] == FREE and square not in covered:
                self.position.player = square
                covered.update(self.walk.region())
                self._reserve(1)
                self.nodes.draft(self.position, 0)
                self._keep(self.reached.find(self.position.key), NONE, square)

    def _begin_layer(self) -> bool:
        self.layer_end = self.nodes.count
        if self.next == self.layer_end:
            return False
        self.stalled += not self.exhaustive
        for node in range(self.next, self.layer_end):
            self._consider(node)
        if self.nodes.depth[self.next] == self.deepest or self.stalled > PATIENCE:
            return False
        if not self.exhaustive or self.layer_end - self.next > self.beam:
            self._narrow()
        return True

    def _narrow(self) -> None:
        """Choose the `cutoff` on h, and how many `ties` with it, that fill the beam."""
        if self.exhaustive:
            self.exhaustive = False
            self.beam = self.beam // 32 + 1  # with no proof left to keep, a narrow one will do
        spreads = sorted([self.nodes.h[node] for node in range(self.next, self.layer_end)])
        self.work += 16 * len(spreads)
        kept = spreads[-self.beam :]
        self.cutoff = kept[0]
        self.ties = kept.count(self.cutoff)

    def _consider(self, node: int) -> None:
        nodes = self.nodes
        if nodes.h[node] > self.widest_spread:
            self.widest_spread = nodes.h[node]
            self.stalled = 0
        interest = nodes.g[node]
        if not self.exhaustive:
            interest = (nodes.h[node] - OFF_GOAL * self.board.goal_count) // 2
        if self.best != NONE and interest <= self.interest:
            return
        # With no box on a goal, every box has to move.
        for number in range(self.position.box_count):
            if self.board.goal[nodes.states[node * nodes.width + number]]:
                return
        self.best, self.interest = node, interest

    def _expand(self, node: int) -> None:
        position, step = self.position, self.board.step
        self._reserve(4 * position.box_count)
        position.load(self.nodes.states, node * self.nodes.width, 0)
        for box in range(position.box_count):
            square, sides = position.boxes[box], self.sides[node * self.nodes.width + box]
            for direction in range(4):
                if sides >> direction & 1 and position.cells[square + 2 * step[direction]] == FREE:
                    position.play(box, square, direction)
                    self._pull(node, square, direction)
                    position.undo()

    def _pull(self, parent: int, source: int, direction: int) -> None:
        """Record the trial move, which has moved a box as a pull would."""
        nodes, board, to = self.nodes, self.board, self.position.target
        self.work += LOOKUP_WORK + nodes.width
        nodes.draft(self.position, 0)
        latest = self.reached.find(self.position.key ^ board.box_keys[source] ^ board.box_keys[to])
        node = self._with_player_at(latest, to, direction)
        g = nodes.g[parent] + PUSH
        h = nodes.h[parent] + self._spread(to) - self._spread(source) - 1
        if nodes.entered[parent] != source:
            g += CHANGE
            h -= 2
        elif nodes.direction[parent] != direction:
            g += TURN
        if board.distance[source] > board.distance[to]:
            g += AWAY
        if node == NONE:
            node = self._keep(latest, parent, to + board.step[direction])
        elif node < self.layer_end or g >= nodes.g[node]:
            return
        nodes.parent[node] = parent
        nodes.entered[node] = to
        nodes.direction[node] = direction
        nodes.g[node] = g
        nodes.h[node] = h

    def _with_player_at(self, node: int, box: int, side: int) -> int:
        """Of a node and its siblings, the one whose region touches that side of that box."""
        width, number = self.nodes.width, 0
        while node != NONE and self.nodes.states[node * width + number] != box:
            number += 1
        while node != NONE and not self.sides[node * width + number] >> side & 1:
            node = self.sibling[node]
        return node

    def _keep(self, sibling: int, parent: int, player: int) -> int:
        nodes, step = self.nodes, self.board.step
        node = nodes.add(nodes.count, parent, 0, 0, 0, 0)
        self.reached.add(node)
        self.sibling[node] = sibling
        self.walk.flood(player)
        self.work += self.walk.count + 4 * nodes.width
        for number in range(self.position.box_count):
            box, sides = nodes.states[node * nodes.width + number], 0
            for direction in range(4):
                sides |= (self.walk.reached[box + step[direction]] > 0) << direction
            self.sides[node * nodes.width + number] = sides
        return node

    def _reserve(self, more: int) -> None:
        self.nodes.reserve(more)
        self.reached.reserve(more)
        if self.capacity != self.nodes.capacity:
            self.capacity = self.nodes.capacity
            self.sides = self.board.arena.resize_flags(self.sides, self.capacity * self.nodes.width)
            self.sibling = self.board.arena.resize_ints(self.sibling, self.capacity)

    def _spread(self, square: int) -> int:
        distance = min(self.board.distance[square], self.far_enough)
        return OFF_GOAL + STRIDE * distance if distance else 0
