"""Where the player can walk, and in how many steps."""

from sokoscope.solver.engine.codes import FREE
from sokoscope.solver.engine.position import WorkingPosition


class Walk:
    """After a flood, `squares[:count]` is the region and `first` is its first in reading order."""

    def __init__(self, position: WorkingPosition) -> None:
        self.position = position
        board = self.position.board
        self.squares = board.arena.ints(board.size)
        self.reached = board.arena.shorts(board.size)  # steps + 1, or 0 outside the region
        self.count = 0
        self.first = 0

    def flood(self, start: int) -> None:
        self.flood_until(start, 0)  # square 0 is always wall

    def flood_until(self, start: int, end: int) -> None:
        squares, reached = self.squares, self.reached
        cells, step = self.position.cells, self.position.board.step
        for index in range(self.count):
            reached[squares[index]] = 0
        squares[0] = first = start
        reached[start] = 1
        head, tail = 0, 1
        while head < tail and not reached[end]:
            square = squares[head]
            head += 1
            first = min(first, square)
            for direction in range(4):
                to = square + step[direction]
                if cells[to] == FREE and not reached[to]:
                    reached[to] = reached[square] + 1
                    squares[tail] = to
                    tail += 1
        self.count = tail
        self.first = first

    def steps_to(self, square: int) -> int:
        return self.reached[square] - 1

    def directions_to(self, square: int) -> list[int]:
        """A shortest walk from the start of the flood."""
        step = self.position.board.step
        directions = []
        while self.reached[square] > 1:
            direction = 0
            while self.reached[square - step[direction]] != self.reached[square] - 1:
                direction += 1
            directions.append(direction)
            square -= step[direction]
        return directions[::-1]

    def region(self) -> list[int]:
        """The squares that the player can reach now, in reading order."""
        self.flood(self.position.player)
        return sorted([self.squares[index] for index in range(self.count)])
