"""A* in one direction. A successor waits as a move, and becomes a position only in its turn.

A move is `source << 16 | length << 2 | direction`. NONE stands for the node itself, which was put
back because its full estimate exceeded the bound.
"""

from sokoscope.solver.engine.codes import FREE, INFINITE, NONE
from sokoscope.solver.engine.optimal.costs import Costs
from sokoscope.solver.engine.optimal.estimate import Estimate
from sokoscope.solver.engine.optimal.fill_order import FillOrder
from sokoscope.solver.engine.optimal.frontier import BucketFrontier
from sokoscope.solver.engine.optimal.mirrors import Mirrors, symmetries
from sokoscope.solver.engine.optimal.moves import Pulls, Pushes
from sokoscope.solver.engine.optimal.stances import Stances
from sokoscope.solver.engine.optimal.store import Store
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.terrain.areas import Areas
from sokoscope.solver.engine.walk import Walk

MOST_STAGES = 32
LARGEST_MIRROR = 2048  # in floor squares: finding symmetries cannot be paused


class Front:
    """No solution is shorter than `bound`, and none of `upper` pushes or more is looked for.

    When it finds one it lowers `upper` to its length, and `ends` gets the last node of each half.
    """

    def __init__(self, stances: Stances, backward: bool, without: frozenset[str]) -> None:
        self.stances = stances
        self.board = self.stances.board
        self.backward = backward
        self.position = WorkingPosition(self.board)
        self.areas = Areas(self.position)
        self.store = Store(stances)
        self.estimate = Estimate(Costs(stances, backward), self.position, without)
        self.moves = Pulls(self.areas) if backward else Pushes(self.areas, without)
        self.stages = min(self.board.goal_count, MOST_STAGES)
        self.frontier = BucketFrontier(self.board.arena, self.stages + 1)
        self.order: FillOrder | None = None
        self.by_order = "fill-order" not in without
        self.by_changes = "box-changes" not in without
        self.by_mirrors = "mirrors" not in without
        self.mirrors = Mirrors(self.store, [])
        self.other: Store | None = None
        self.draft = self.board.arena.shorts(self.board.goal_count)
        self.ends: tuple[int, int] | None = None
        self.upper = INFINITE
        self.latest = NONE
        self.bound = self.expanded = self.searched = 0
        self.new = self.cheaper = self.duplicates = self.dead = self.too_long = self.generated = 0
        self.starts: list[int] = []
        self.is_ready = False
        origins = self.estimate.costs.origins
        self.position.arrange(origins, self.board.start_player)
        self.roots = self._final_players() if backward else [self.board.start_player]
        self.position.arrange(origins, self.roots[0])

    def _final_players(self) -> list[int]:
        areas = self.areas
        for spot in range(areas.floor_count):
            if self.position.cells[areas.floor[spot]] == FREE:
                self.position.player = areas.floor[spot]
        areas.find()
        return [areas.squares[areas.ends[area]] for area in range(areas.count)]

    def meet(self, other: "Front") -> None:
        self.other = other.store

    def run(self, budget: int, until_work: int) -> None:
        """Stops when the work passes `until_work`, even if nothing has been expanded."""
        deadline, last = self.board.deadline, self.expanded + budget
        while self.bound < self.upper and self.expanded < last:
            if not self.is_ready:
                self._prepare()
            elif self.searched > self.estimate.due:
                self.estimate.improve()
            else:
                before = deadline.work
                self._take_turn()
                self.searched += deadline.work - before
            if deadline.work >= until_work:
                return

    def _prepare(self) -> None:
        if self.estimate.prepare():
            return
        if self.roots:
            self.position.arrange(self.estimate.costs.origins, self.roots.pop())
            node = self._admit(self.store.key(self.position.boxes))
            self._link(node, NONE, NONE, 0)
            if self.store.h[node] < INFINITE:
                # All roots have the same boxes, and so the same parity.
                self.frontier.f = self.estimate.matched & 1
                self.starts.append(node)
            return
        if self.starts:
            least = min([self.store.h[start] for start in self.starts])
            self.frontier.f = self.bound = least + ((least ^ self.frontier.f) & 1)
        for start in self.starts:
            self.frontier.add(self.store.h[start], 0, 0, start, NONE)
        if self.by_order:
            self.order = FillOrder(self.estimate.costs, self.position)
        if self.by_mirrors and self.board.floor_count <= LARGEST_MIRROR:
            self._find_mirrors()
        self.is_ready = True

    def _find_mirrors(self) -> None:
        targets, region = self.estimate.costs.targets, []
        if self.backward:
            self.position.arrange(targets, self.board.start_player)
            region = Walk(self.position).region()
        self.mirrors = Mirrors(self.store, symmetries(self.board, targets, region))
        self.board.deadline.spend(100 * self.board.floor_count * (1 + self.mirrors.count))

    def _take_turn(self) -> None:
        frontier, store = self.frontier, self.store
        self.bound = frontier.f if frontier.settle() else INFINITE
        if self.bound >= self.upper:
            return
        frontier.take()
        self.board.deadline.spend(30 + store.box_count)
        if frontier.move == NONE:
            if not store.closed[frontier.node]:
                self._resume(frontier.node)
            return
        parent, move = frontier.node, frontier.move
        player, g = self._play(parent, move), store.g[parent] + _length(move)
        key = store.key(self.draft)
        node = store.find(key, self.draft, player)
        if node != NONE and (store.g[node] <= g or store.h[node] == INFINITE):
            self.duplicates += 1
            return
        if node != NONE:
            self.cheaper += 1
            self._link(node, parent, move, g)
            self._resume(node)
            return
        if self.mirrors.is_covered(self.draft, player, g):
            self.duplicates += 1
            return
        self.position.load(self.draft, 0, player)
        node = self._admit(key)
        if store.h[node] == INFINITE:
            self.dead += 1
        else:
            self.new += 1
        self._link(node, parent, move, g)
        self._look_across(node, key)
        self._consider(node)

    def _play(self, parent: int, move: int) -> int:
        """Write the boxes after the move into the draft, in order. Returns the player's square."""
        rows, row, draft = self.store.rows, parent * self.store.width, self.draft
        source, offset = move >> 16, self.board.step[move & 3]
        target, count = source + _length(move) * offset, 0
        for number in range(self.store.box_count):
            draft[count] = rows[row + number]
            count += 1 if rows[row + number] != source else 0
            if count == self.store.box_count - 1:
                break
        while count and draft[count - 1] > target:
            draft[count] = draft[count - 1]
            count -= 1
        draft[count] = target
        return target + offset if self.backward else target - offset

    def _admit(self, key: int) -> int:
        self.areas.find_player_area()
        node = self.store.add(key, self.areas)
        self.store.h[node] = self.estimate.measure()
        self.board.deadline.spend(40 + 2 * self.areas.ends[1] + 2 * self.store.box_count)
        return node

    def _link(self, node: int, parent: int, move: int, g: int) -> None:
        store = self.store
        store.parent[node], store.move[node], store.g[node] = parent, move, g
        store.closed[node] = False

    def _resume(self, node: int) -> None:
        store, row = self.store, node * self.store.width
        self.position.load(store.rows, row, store.rows[row + store.box_count])
        self.areas.find_player_area()
        store.h[node] = max(store.h[node], self.estimate.measure())
        self.board.deadline.spend(20 + self.areas.ends[1] + 2 * store.box_count)
        self._look_across(node, store.key(self.position.boxes))
        self._consider(node)

    def _look_across(self, node: int, key: int) -> None:
        """Note a solution, if the loaded position ends one or the other front has reached it."""
        g = self.store.g[node]
        is_placed = self.estimate.matched == 0
        if is_placed and (not self.backward or self.areas.label[self.board.start_player] == 1):
            if g < self.upper:
                self.upper, self.ends = g, (node, NONE)
        elif self.other is not None:
            twin = self.other.find(key, self.position.boxes, self.position.player)
            if twin != NONE and g + self.other.g[twin] < self.upper:
                self.upper, self.ends = g + self.other.g[twin], (node, twin)

    def _consider(self, node: int) -> None:
        frontier, f = self.frontier, self.store.g[node] + self.store.h[node]
        if f <= self.bound:
            self._expand(node)
            return
        if f < self.upper:
            frontier.add(f, frontier.cell, frontier.weight, node, NONE)

    def _expand(self, node: int) -> None:
        store, moves, frontier = self.store, self.moves, self.frontier
        store.closed[node] = True
        moves.find()
        self.latest = node
        self.expanded += 1
        self.generated += moves.count
        cell, arrival, latest_box = self._cell(), store.move[node], NONE
        if arrival != NONE:
            latest_box = (arrival >> 16) + _length(arrival) * self.board.step[arrival & 3]
        for number in range(moves.count):
            direction, length = moves.direction[number], moves.length[number]
            source = self.position.boxes[moves.box[number]]
            target = source + length * self.board.step[direction]
            stance = self.stances.by_side[
                4 * target + (direction if self.backward else direction ^ 1)
            ]
            rise = self.estimate.matching.rise(moves.box[number], stance)
            f = store.g[node] + length + self.estimate.matched + rise
            if rise == INFINITE:
                self.dead += 1
            elif f >= self.upper:
                self.too_long += 1
            else:
                weight = frontier.weight + (1 if self.by_changes and source != latest_box else 0)
                frontier.add(f, cell, weight, node, source << 16 | length << 2 | direction)
        work = self.board.floor_count // 2 + 4 * store.box_count
        self.board.deadline.spend(work + moves.count * (8 + store.box_count // 4))

    def _cell(self) -> int:
        if self.order is None:
            return 0
        return self.order.progress() * self.stages // self.store.box_count

    def waiting(self) -> int:
        return self.frontier.buckets.count

    def line(self, node: int) -> list[tuple[int, int]]:
        """The pushes between a node and its root, as (square entered, direction), in play order."""
        pushes = []
        while node != NONE and self.store.parent[node] != NONE:
            move = self.store.move[node]
            source, direction = move >> 16, move & 3
            offset = self.board.step[direction]
            if self.backward:
                pushes.append((source + offset, direction ^ 1))
            else:
                for done in range(_length(move) - 1, -1, -1):
                    pushes.append((source + done * offset, direction))
            node = self.store.parent[node]
        return pushes if self.backward else pushes[::-1]

    def position_of(self, node: int) -> tuple[list[int], int]:
        return self.store.describe(node)[:2]

    def describe(self) -> tuple[list[int], int, int, int, list[tuple[int, int]]]:
        """(boxes, player, g, h, moves as (source, target)) of the latest expansion."""
        boxes, player, g, h = self.store.describe(self.latest)
        moves = []
        for number in range(self.moves.count):
            source = boxes[self.moves.box[number]]
            offset = self.moves.length[number] * self.board.step[self.moves.direction[number]]
            moves.append((source, source + offset))
        return boxes, player, g, h, moves


def _length(move: int) -> int:
    return (move & 0xFFFF) >> 2
