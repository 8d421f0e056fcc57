"""The FESS loop: cells take turns, and each tries its least weighted move.

A move that an advisor names weighs nothing and any other weighs one. A node's cell comes from the
best score on its path, so a move that makes things worse competes in the cell that it came from.
A node that betters that score starts again from no weight.
"""

from sokoscope.solver.engine.codes import EXHAUSTED, NONE, SEARCHING, SOLVED
from sokoscope.solver.engine.fess.cells import Cells
from sokoscope.solver.engine.fess.meeting import Trail
from sokoscope.solver.engine.fess.objectives.base import Objective
from sokoscope.solver.engine.fess.shortlist import Shortlist
from sokoscope.solver.engine.textbook.nodes import Nodes
from sokoscope.solver.engine.textbook.reached import StateTable
from sokoscope.solver.engine.walk import Walk

MEETING = 255  # the advisor behind a move onto the other direction's trail
OWNERS = 1 << 32  # a trail's owner is the search's number times this, plus the node


class Fess:
    """In `nodes`, `g` is the weight, `h` the move's source and target, `direction` its advisor."""

    def __init__(
        self, aim: Objective, number: int, own_trail: Trail | None, other_trail: Trail | None
    ) -> None:
        self.aim = aim
        self.guard = self.aim.guard
        self.position = self.guard.position
        self.moves = self.guard.moves
        self.board = self.position.board
        self.number = number
        self.own_trail = own_trail
        self.other_trail = other_trail
        self.nodes = Nodes(self.board)
        self.nodes.clear()
        self.reached = StateTable(self.nodes)
        self.reached.clear()
        self.cells = Cells(self.board.arena)
        self.walk = Walk(self.position)
        self.shortlist = Shortlist(self.moves)
        self.status = SEARCHING
        self.best_node = self.met = NONE
        self.best_score = self.latest_score = self.capacity = 0
        self.generated = self.new = self.duplicates = self.dead = 0
        arena = self.board.arena
        self.path_best = arena.longs(0)
        self.cell = arena.ints(0)
        self.next_entry = arena.ints(0)
        self.last_entry = arena.ints(0)
        self.has_more = arena.flags(0)

    def add_root(self, boxes: list[int], player: int) -> None:
        if self.status == SEARCHING:
            self.board.deadline.check()
            self._reserve()
            self.position.arrange(boxes, player)
            if not self._admit(NONE, 0, 0, 0, 0):
                self.generated += 1  # it got a verdict, and the verdicts add up to this

    def run(self, budget: int, until_work: int) -> None:
        """Expand at most `budget` nodes, and stop at the first one past `until_work`."""
        while budget > 0 and self.status == SEARCHING:
            if self._take_turn():
                budget -= 1
                if self.board.deadline.work >= until_work:
                    return

    def _take_turn(self) -> bool:
        """True if the move that was tried led to a new node."""
        cell = self.cells.choose() if self.cells.count else NONE
        if cell == NONE:
            self.status = EXHAUSTED
            return False
        self._reserve()
        self.board.deadline.spend(5 * self.board.floor_count)
        shortlist, position = self.shortlist, self.position
        parent = self.cells.take(cell)
        entry, weight = self.next_entry[parent], self.cells.weight[parent]
        self.next_entry[parent] += 1
        if entry == self.last_entry[parent] and self.has_more[parent]:
            self._refill(parent)
        self._enqueue(parent)
        self._load(parent)
        source = position.boxes[shortlist.box[entry]]
        position.carry(shortlist.box[entry], shortlist.target[entry])
        self.nodes.draft(position, 0)
        position.undo()
        draft = self.nodes.count * self.nodes.width
        position.load(self.nodes.states, draft, shortlist.player[entry])
        return self._admit(
            parent, weight, source, shortlist.target[entry], shortlist.advisor[entry]
        )

    def _load(self, node: int) -> None:
        self.position.load(self.nodes.states, node * self.nodes.width, self.nodes.entered[node])

    def _admit(self, parent: int, weight: int, source: int, target: int, advisor: int) -> bool:
        """Make a node of the loaded position and expand it, unless it is old or dead."""
        position, areas = self.position, self.guard.areas
        areas.find_player_area()
        key = position.key ^ self.board.player_keys[areas.player_first]
        self.nodes.draft(position, areas.player_first)
        if self.reached.find(key) != NONE:
            self.duplicates += 1
            return False
        areas.find_other_areas()
        self.guard.prepare()
        if self.guard.is_dead():
            self.dead += 1
            return False
        self.new += 1 if parent != NONE else 0
        move = source << 16 | target
        node = self.nodes.add(self.nodes.count, parent, position.player, advisor, weight, move)
        # A limit may strike at any point below, and the node must still be fit to show.
        self.next_entry[node], self.last_entry[node] = 0, NONE
        self.cell[node] = fallback = 0 if parent == NONE else self.cell[parent]
        self.reached.add(node)
        score = self.latest_score = self.aim.prepare()
        if parent == NONE or score < self.path_best[parent]:
            self.path_best[node] = score
            self.cell[node] = self.cells.enter(score & self.aim.cell_mask, score, fallback)
            self.nodes.g[node] = 0
        else:
            self.path_best[node] = self.path_best[parent]
        self.cells.sizes[self.cell[node]] += 1
        if self.best_node == NONE or score < self.best_score:
            self.best_node, self.best_score = node, score
        if self.own_trail is not None and self.other_trail is not None:
            self.own_trail.add(position.key, key, self.number * OWNERS + node)
            self.met = self.other_trail.find(key)
        if self.met != NONE or self.aim.is_reached():
            self.status = SOLVED
        self._shortlist(node)
        self._enqueue(node)
        return True

    def _reserve(self) -> None:
        self.nodes.reserve(1)
        self.reached.reserve(1)
        if self.nodes.capacity > self.capacity:
            arena, capacity = self.board.arena, self.nodes.capacity
            self.path_best = arena.resize_longs(self.path_best, capacity)
            self.cell = arena.resize_ints(self.cell, capacity)
            self.next_entry = arena.resize_ints(self.next_entry, capacity)
            self.last_entry = arena.resize_ints(self.last_entry, capacity)
            self.has_more = arena.resize_flags(self.has_more, capacity)
            self.cells.reserve(capacity)
            self.capacity = capacity

    def _list_moves(self) -> None:
        moves = self.moves
        moves.count = 0
        for number in range(self.position.box_count):
            square, first = self.position.boxes[number], moves.count
            if square < self.board.size and self.guard.may_move(square) and moves.lift(number):
                self.aim.score_moves(first)
                moves.put_back()
                self.board.deadline.spend(12 * (moves.count - first))
        self.aim.review()
        self.shortlist.reserve()

    def _shortlist(self, node: int) -> None:
        self._list_moves()
        shortlist = self.shortlist
        first = shortlist.count
        move = self._move_onto_trail()
        if move != NONE:
            self.moves.score[move] = 0
            shortlist.add_advised(first, move, MEETING)
        for advisor in range(self.aim.advisor_count):
            move = self.aim.advice[advisor]
            if move != NONE:
                shortlist.add_advised(first, move, advisor + 1)
        # An advised move waits twice, early and in its usual place, so it counts twice.
        self.generated += shortlist.count - first
        for move in range(self.moves.count):
            self.generated += 1 if self.moves.score[move] >= 0 else 0
        self.has_more[node] = shortlist.add_batch(NONE)
        self.next_entry[node], self.last_entry[node] = first, shortlist.count - 1

    def _refill(self, node: int) -> None:
        self._load(node)
        self.guard.areas.find()
        self.guard.prepare()
        self.aim.prepare()
        self._list_moves()
        self.next_entry[node] = self.shortlist.count
        self.has_more[node] = self.shortlist.add_batch(self.shortlist.move[self.last_entry[node]])
        self.last_entry[node] = self.shortlist.count - 1

    def _enqueue(self, node: int) -> None:
        entry = self.next_entry[node]
        if entry <= self.last_entry[node]:
            weight = self.nodes.g[node]
            if not self.shortlist.advisor[entry]:
                weight += self.aim.unadvised_weight
            self.cells.add(self.cell[node], node, weight, self.shortlist.score[entry])

    def _move_onto_trail(self) -> int:
        if self.other_trail is None:
            return NONE
        moves, position, box_keys = self.moves, self.position, self.board.box_keys
        for move in range(moves.count):
            source, target = position.boxes[moves.box[move]], moves.target[move]
            key = position.key ^ box_keys[source] ^ box_keys[target]
            if not self.other_trail.may_hold(key):
                continue
            position.carry(moves.box[move], target)
            self.walk.flood(moves.player(move))
            position.undo()
            if self.other_trail.find(key ^ self.board.player_keys[self.walk.first]) != NONE:
                return move
        return NONE

    def next_moves(self, node: int) -> list[tuple[int, int, int]]:
        """The best of a node's untried moves, as (source, target, advisor)."""
        shortlist, boxes = self.shortlist, self.nodes.describe(node)[1]
        return [
            (boxes[shortlist.box[entry]], shortlist.target[entry], shortlist.advisor[entry])
            for entry in range(self.next_entry[node], self.last_entry[node] + 1)
        ]

    def met_node(self) -> tuple[int, int] | None:
        """The search that this one met, by its number, and the node there."""
        return None if self.met == NONE else (self.met // OWNERS, self.met % OWNERS)

    def standing(self, node: int) -> tuple[int, int]:
        """A node's cell, and the advisor behind the move that led to it."""
        return self.cell[node], self.nodes.direction[node]

    def line(self, node: int) -> list[tuple[int, int, int, int]]:
        """The moves to a node, as (source, target, player before, player after)."""
        nodes, moves = self.nodes, []
        while nodes.parent[node] != NONE:
            move, before = nodes.h[node], nodes.entered[nodes.parent[node]]
            moves.append((move >> 16, move & 0xFFFF, before, nodes.entered[node]))
            node = nodes.parent[node]
        return moves[::-1]
