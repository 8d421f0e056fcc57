"""The state models: which moves a position has, and what a state says of the player."""

from sokoscope.solver.engine.codes import BOX, FREE, NONE
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.region import Region
from sokoscope.solver.engine.walk import Walk


class Moves:
    """The legal moves of the loaded position: box by box, then up, down, left, right."""

    def __init__(self, position: WorkingPosition, count_walking: bool) -> None:
        self.position = position
        arena = self.position.board.arena
        self.walk = Walk(position)
        self.count_walking = count_walking
        self.count = 0
        self.most = 4 * max(len(position.board.start_boxes), 1)
        self.box = arena.ints(self.most)  # the number of the box pushed, or NONE
        self.entered = arena.ints(self.most)  # where the player ends up
        self.direction = arena.ints(self.most)
        self.cost = arena.ints(self.most)
        self.reordered = False

    def set_order(self, directions: list[int], by_direction: bool) -> None:
        """Have `sort` follow these directions: for each box, or else for all boxes at once."""
        self.reordered = True
        self.direction_rank = self.position.board.arena.ints(4)
        for place, direction in enumerate(directions):
            self.direction_rank[direction] = place * self.most if by_direction else place
        self.box_rank = 1 if by_direction else 4

    def find(self, state_player: int) -> None:
        """List the moves."""

    def sort(self) -> None:
        """Put the listed moves in the order that was set, if any."""
        if not self.reordered:
            return
        for unsorted in range(1, self.count):
            move = unsorted
            while move and self._rank(move) < self._rank(move - 1):
                self._swap(move, move - 1)
                move -= 1

    def state_player(self, move: int) -> int:
        """The square that stands for the player after a move that has not been played."""
        return self.entered[move]

    def start_state_player(self) -> int:
        return self.position.player

    def play(self, move: int) -> None:
        self.position.play(self.box[move], self.entered[move], self.direction[move])

    def zobrist_key(self, move: int, state_player: int) -> int:
        """Of the state that a move leads to."""
        board, source = self.position.board, self.entered[move]
        key = self.position.zobrist_key(state_player)
        if self.box[move] == NONE:
            return key
        target = source + board.step[self.direction[move]]
        return key ^ board.box_keys[source] ^ board.box_keys[target]

    def _add(self, box: int, entered: int, direction: int, cost: int) -> None:
        self.box[self.count] = box
        self.entered[self.count] = entered
        self.direction[self.count] = direction
        self.cost[self.count] = cost
        self.count += 1

    def _rank(self, move: int) -> int:
        return self.box[move] * self.box_rank + self.direction_rank[self.direction[move]]

    def _swap(self, a: int, b: int) -> None:
        self.box[a], self.box[b] = self.box[b], self.box[a]
        self.entered[a], self.entered[b] = self.entered[b], self.entered[a]
        self.direction[a], self.direction[b] = self.direction[b], self.direction[a]
        self.cost[a], self.cost[b] = self.cost[b], self.cost[a]


class RegionPushes(Moves):
    def __init__(self, position: WorkingPosition, count_walking: bool) -> None:
        super().__init__(position, count_walking)
        self.region = Region(position)

    def find(self, state_player: int) -> None:
        self.region.explore(state_player)
        cells, step, order = self.position.cells, self.position.board.step, self.region.order
        self.count = 0
        for number in range(self.position.box_count):
            box = self.position.boxes[number]
            for direction in range(4):
                if order[box - step[direction]] and cells[box + step[direction]] == FREE:
                    self._add(number, box, direction, 1)

    def state_player(self, move: int) -> int:
        return self.region.first_after_push(self.entered[move], self.direction[move])

    def start_state_player(self) -> int:
        self.walk.flood(self.position.player)
        return self.walk.first


class ExactPushes(Moves):
    def find(self, state_player: int) -> None:
        self.walk.flood(state_player)
        cells, step = self.position.cells, self.position.board.step
        self.count = 0
        for number in range(self.position.box_count):
            box = self.position.boxes[number]
            for direction in range(4):
                steps = self.walk.steps_to(box - step[direction])
                if steps != NONE and cells[box + step[direction]] == FREE:
                    self._add(number, box, direction, steps + 1 if self.count_walking else 1)


class Steps(Moves):
    def find(self, state_player: int) -> None:
        cells, step = self.position.cells, self.position.board.step
        self.count = 0
        for direction in range(4):
            entered = state_player + step[direction]
            if cells[entered] == FREE:
                self._add(NONE, entered, direction, self.count_walking)
            elif cells[entered] == BOX and cells[entered + step[direction]] == FREE:
                number = 0
                while self.position.boxes[number] != entered:
                    number += 1
                self._add(number, entered, direction, 1)
