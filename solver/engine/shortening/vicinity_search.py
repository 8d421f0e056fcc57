"""The cheapest way from one end of a stretch to the other that stays in its vicinity."""

from sokoscope.solver.engine.codes import BOX, EXHAUSTED, FREE, NODE_LIMIT, NONE, SEARCHING, SOLVED
from sokoscope.solver.engine.shortening.nodes import VicinityNodes
from sokoscope.solver.engine.shortening.vicinity import Vicinity

MOST_ENTRIES = 2_000_000
MOST_STORED_BOXES = 30_000_000


class VicinitySearch:
    """Uniform-cost search over the boxes and the player's square. SOLVED means a gain."""

    def __init__(self, vicinity: Vicinity) -> None:
        self.vicinity = vicinity
        self.stretch = self.vicinity.stretch
        self.board = self.stretch.board
        self.position = self.stretch.position
        self.nodes = VicinityNodes(self.board.arena, self.board.goal_count)
        self.status = EXHAUSTED
        self.node = self.expanded = self.generated = self.final_distance = self.gain = 0

    def begin(self) -> None:
        """Call once the vicinity is complete."""
        stretch, nodes = self.stretch, self.nodes
        self.final_distance = 0
        for box in range(self.position.box_count):
            self.final_distance += self.board.distance[self.vicinity.squares[box]]
        nodes.clear()
        key = self.position.zobrist_key(stretch.player)
        offset = nodes.offer(key, 0, NONE, stretch.player, NONE)
        self.position.write_boxes(nodes.layouts, offset)
        self.status = SEARCHING

    def run(self, until_work: int) -> bool:
        """False when it has finished."""
        stretch, nodes, position = self.stretch, self.nodes, self.position
        final_player = stretch.player_before(stretch.count)
        while self.status == SEARCHING:
            node = self.node = nodes.pop()
            if node == NONE:
                self.status = EXHAUSTED
                break
            offset = nodes.row[node] * nodes.width
            position.load(nodes.layouts, offset, nodes.source[node])
            in_place = stretch.last or position.player == final_player
            if in_place and position.key == self.vicinity.key:
                self.gain = stretch.cost - nodes.g[node]
                self.status = SOLVED
            elif nodes.entries > MOST_ENTRIES or nodes.rows * nodes.width > MOST_STORED_BOXES:
                self.status = NODE_LIMIT
            else:
                self._expand()
                if self.board.deadline.work > until_work:
                    return True
        return False

    def _expand(self) -> None:
        board, position, stretch, nodes = self.board, self.position, self.stretch, self.nodes
        walk, cells, distance = stretch.walk, position.cells, board.distance
        walk.flood(position.player)
        # A push brings one box at most one nearer to a goal, so this many are still needed.
        needed = -self.final_distance
        for box in range(position.box_count):
            needed += distance[position.boxes[box]]
        so_far = nodes.g[self.node] + stretch.push_cost
        work = 40 + 3 * walk.count // 2 + 3 * position.box_count
        for box in range(position.box_count):
            source = position.boxes[box]
            for direction in range(4):
                target, stand = source + board.step[direction], source - board.step[direction]
                if not walk.reached[stand] or cells[target] != FREE or not board.live[target]:
                    continue
                work += 3
                key = position.key ^ board.box_keys[source] ^ board.box_keys[target]
                if not self.vicinity.may_hold(key):
                    continue
                cost = so_far + stretch.step_cost * (walk.reached[stand] - 1)
                left = max(0, needed + distance[target] - distance[source])
                if cost + left * stretch.push_cost >= stretch.cost:
                    continue
                if self._makes_square_deadlock(target, board.step[direction]):
                    continue
                self.generated += 1
                work += 15 + position.box_count // 4
                key ^= board.player_keys[source]
                offset = nodes.offer(key, cost, self.node, source, target)
                if offset != NONE:
                    position.carry(box, target)
                    position.write_boxes(nodes.layouts, offset)
                    position.undo()
        self.expanded += 1
        board.deadline.spend(work)

    def _makes_square_deadlock(self, square: int, ahead: int) -> bool:
        """Whether a box pushed here completes a 2 x 2 block with a box off goal."""
        cells = self.position.cells
        if cells[square + ahead] == FREE:
            return False
        side = self.board.stride + 1 - abs(ahead)
        for _ in range(2):
            side = -side
            if cells[square + side] != FREE and cells[square + side + ahead] != FREE:
                if not self.board.goal[square] or self._is_loose(square + ahead):
                    return True
                if self._is_loose(square + side) or self._is_loose(square + side + ahead):
                    return True
        return False

    def _is_loose(self, square: int) -> bool:
        return self.position.cells[square] == BOX and not self.board.goal[square]

    def pushes(self) -> list[tuple[int, int]]:
        nodes, node, pushes = self.nodes, self.node, []
        while node:
            pushes.append(self.stretch.as_push(nodes.source[node], nodes.target[node]))
            node = nodes.parent[node]
        return pushes[::-1]
