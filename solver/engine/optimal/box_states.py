"""A box's state is its square together with the sides of it that the player can get to.

Only walls count, so moving other boxes never changes a box's state.
"""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import NONE, Array
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.terrain.sides import Sides


class BoxStates:
    """A square's states are numbered from `first[square]` up to `first[square + 1]`.

    The floor is numbered too, so that a region can be kept as `region_words` shorts of bits.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.sides = Sides(WorkingPosition(board))
        self.sides.explore(self.board.start_player)
        self.first = self.board.arena.ints(board.size + 1)
        self.by_side = self.board.arena.ints(4 * board.size)
        self.floor_index = self.board.arena.ints(board.size)
        self.region_words = (board.floor_count + 15) // 16
        self.count = floor_squares = 0
        for square in range(self.board.size):
            for side in range(4):
                self.by_side[4 * square + side] = NONE
            if self.board.floor[square]:
                self.floor_index[square] = floor_squares
                floor_squares += 1
                self._number(square)
            self.first[square + 1] = self.count
        self.board.deadline.spend(30 * self.board.size)

    def _number(self, square: int) -> None:
        for side in range(4):
            is_new = self.by_side[4 * square + side] == NONE
            if is_new and self.board.floor[square + self.board.step[side]]:
                joined = self.sides.joined(square, side)
                for other in range(4):
                    if joined >> other & 1:
                        self.by_side[4 * square + other] = self.count
                self.count += 1

    def of(self, square: int, player: int) -> int:
        if self.first[square + 1] > self.first[square] + 1:
            for side in range(4):
                state = self.by_side[4 * square + side]
                if state != NONE and self.sides.reaches(square, side, player):
                    return state
        return self.first[square]

    def region_has(self, regions: Array, offset: int, square: int) -> bool:
        index = self.floor_index[square]
        return regions[offset + (index >> 4)] >> (index & 15) & 1 != 0

    def add_to_region(self, regions: Array, offset: int, squares: Array, count: int) -> None:
        for number in range(count):
            index = self.floor_index[squares[number]]
            regions[offset + (index >> 4)] |= 1 << (index & 15)
