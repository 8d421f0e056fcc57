"""The distinct positions of a trace, and whether one move leads from one to another."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import BOX, FREE, NONE, Array
from sokoscope.solver.engine.hash_tables import NodeTable
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.recorded.bit_region import BitRegion
from sokoscope.solver.engine.walk import Walk


class Places:
    """A spot is the boxes and the player's very square, and goes by its row number. A state is
    the boxes and the player's region, and goes by the first spot that had it.

    A position that cannot be laid out is kept as it was written, under a number below NONE.
    Positions come as `cells`: a row and a column from 1, for the player and then for each box.
    """

    def __init__(self, board: Board, walled_off: list[int]) -> None:
        self.board = board
        arena = self.board.arena
        self.width = len(board.start_boxes)
        self.count = self.capacity = self.impossible_size = self.impossible_capacity = 0
        self.boxes = arena.shorts(0)  # the row after the last holds a draft
        self.player = arena.shorts(0)
        self.first = arena.shorts(0)  # of the region, in reading order
        self.state = arena.ints(0)
        self.impossible = arena.ints(0)  # for each, how many cells, and then the cells
        self.walled_off = arena.flags(board.size)
        for square in walled_off:
            self.walled_off[square] = True
        self.by_spot = NodeTable(arena)
        self.by_boxes = NodeTable(arena)  # holds each state
        self.by_spot.clear()
        self.by_boxes.clear()
        # The position that was entered last, and an earlier one that may lead to it.
        self.here = WorkingPosition(board)
        self.there = WorkingPosition(board)
        self.here.resize(self.width)
        self.there.resize(self.width)
        self.region_here = BitRegion(board)
        self.region_there = BitRegion(board)
        self.walk = Walk(self.there)
        self.flooded = False
        self.flooded_there = NONE
        # The move that `leads_here` found.
        self.entered = self.direction = 0
        self.one_step = False

    def reserve(self, cell_count: int) -> None:
        """Running out must come before a line, while nothing has changed."""
        arena = self.board.arena
        if self.count >= self.capacity:
            capacity = 64 + self.count + self.count // 4
            self.boxes = arena.resize_shorts(self.boxes, capacity * self.width)
            self.player = arena.resize_shorts(self.player, capacity)
            self.first = arena.resize_shorts(self.first, capacity)
            self.state = arena.resize_ints(self.state, capacity)
            self.capacity = capacity
        needed = self.impossible_size + 2 * cell_count + 1
        if needed > self.impossible_capacity:
            self.impossible = arena.resize_ints(self.impossible, needed + needed // 4)
            self.impossible_capacity = needed + needed // 4
        if 2 * self.by_spot.count > self.by_spot.mask:
            self.by_spot.grow()
        if 2 * self.by_boxes.count > self.by_boxes.mask:
            self.by_boxes.grow()

    def enter(self, cells: Array, cell_count: int) -> int:
        """Make it the position `here`, and return its spot."""
        if not self._draft(cells, cell_count):
            return self._keep_impossible(cells, cell_count)
        player = cells[0] * self.board.stride + cells[1]
        self.here.load(self.boxes, self.count * self.width, player)
        self.flooded = False
        self.by_boxes.prefetch(self.here.key)
        spot = self.by_spot.first(self.here.zobrist_key(player))
        while spot != NONE and not (self.player[spot] == player and self._has_these_boxes(spot)):
            spot = self.by_spot.next()
        return self._add() if spot == NONE else spot

    def is_goal(self) -> bool:
        for number in range(self.width):
            if not self.board.goal[self.here.boxes[number]]:
                return False
        return not self.board.sealed

    def reaches(self, square: int) -> bool:
        """Whether the player here can walk there."""
        if square == self.here.player:
            return True
        self._flood()
        return self.region_here.has(square)

    def leads_here(self, spot: int) -> bool:
        """Whether one push does, whichever square of its region either player stands on."""
        cells, offset = self.here.cells, spot * self.width
        source = shift = gone = 0
        for number in range(self.width):
            box = self.boxes[offset + number]
            shift += self.here.boxes[number] - box
            if cells[box] != BOX:
                source = box
                gone += 1
        direction = self._direction_of(shift)
        if gone != 1 or direction == NONE or cells[source - shift] != FREE:
            return False
        if not (self.reaches(source) and self._reached_from(spot, source - shift)):
            return False
        self.entered, self.direction = source, direction
        self.one_step = self.player[spot] == source - shift and self.here.player == source
        return True

    def steps_here(self, spot: int) -> bool:
        """Whether one step of the player does, which may be a push."""
        direction = self._direction_of(self.here.player - self.player[spot])
        if direction == NONE:
            return False
        if not self._has_these_boxes(spot):
            return self.leads_here(spot) and self.one_step
        self.entered, self.direction, self.one_step = self.here.player, direction, True
        return True

    def moves_from(self, spot: int) -> int:
        """The fewest that make the move which was found, the walk to it included."""
        behind = self.entered - self.board.step[self.direction]
        self.there.load(self.boxes, spot * self.width, self.player[spot])
        self.walk.flood_until(self.player[spot], behind)
        return self.walk.steps_to(behind) + 1

    def cells_of(self, spot: int) -> list[tuple[int, int]]:
        """The player and then the boxes."""
        if spot < NONE:
            start = -spot - 1
            ends = range(start, start + 2 * self.impossible[start - 1], 2)
            return [(self.impossible[at], self.impossible[at + 1]) for at in ends]
        stride = self.board.stride
        cells = [divmod(self.player[spot], stride)]
        for number in range(self.width):
            box = self.boxes[spot * self.width + number]
            cells.append((box // stride, box % stride))
        return cells

    def _draft(self, cells: Array, cell_count: int) -> bool:
        """Write out the boxes in reading order. False if the position cannot be laid out."""
        boxes, offset, count = self.boxes, self.count * self.width, 0
        player = self._square(cells[0], cells[1])
        for index in range(1, cell_count):
            square = self._square(cells[2 * index], cells[2 * index + 1])
            if self.walled_off[square]:
                continue
            if count == self.width or square == player or not self.board.floor[square]:
                return False
            place = offset + count
            while place > offset and boxes[place - 1] > square:
                boxes[place] = boxes[place - 1]
                place -= 1
            if place > offset and boxes[place - 1] == square:
                return False
            boxes[place] = square
            count += 1
        return count == self.width and self.board.floor[player] > 0

    def _square(self, row: int, column: int) -> int:
        """Off the board it is 0, which is wall."""
        square = row * self.board.stride + column
        return square if 0 < column < self.board.stride and 0 < square < self.board.size else 0

    def _keep_impossible(self, cells: Array, cell_count: int) -> int:
        start = self.impossible_size + 1
        self.impossible[start - 1] = cell_count
        for index in range(2 * cell_count):
            self.impossible[start + index] = cells[index]
        self.impossible_size = start + 2 * cell_count
        return -start - 1

    def _add(self) -> int:
        spot = self.count
        self.count += 1
        self.by_spot.put(spot)
        self._flood()
        first = self.first[spot] = self.region_here.first()
        self.player[spot] = self.here.player
        state = self.by_boxes.first(self.here.key)
        while state != NONE and not (self.first[state] == first and self._has_these_boxes(state)):
            state = self.by_boxes.next()
        if state == NONE:
            state = spot
            self.by_boxes.put(spot)
        self.state[spot] = state
        return spot

    def _has_these_boxes(self, spot: int) -> bool:
        for number in range(self.width):
            if self.boxes[spot * self.width + number] != self.here.boxes[number]:
                return False
        return True

    def _direction_of(self, shift: int) -> int:
        for direction in range(4):
            if self.board.step[direction] == shift:
                return direction
        return NONE

    def _flood(self) -> None:
        if not self.flooded:
            self.region_here.flood(self.here.boxes, 0, self.width, self.here.player)
            self.flooded = True

    def _reached_from(self, spot: int, square: int) -> bool:
        if self.player[spot] == square:
            return True
        if spot != self.flooded_there:
            self.region_there.flood(self.boxes, spot * self.width, self.width, self.player[spot])
            self.flooded_there = spot
        return self.region_there.has(square)
