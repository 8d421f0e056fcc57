"""Boxes that stand in the way of other boxes."""

from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.terrain.lone_box import LoneBox

LARGEST_BOARD = 600  # in live squares; the table takes one sweep for each


class Hotspots:
    """One square blocks another if, walled, it cuts a lone box there off from some goal."""

    def __init__(self, position: WorkingPosition, lone: LoneBox) -> None:
        self.position = position
        self.board = self.position.board
        self.lone = lone
        board = self.board
        squares = [at for at in range(board.size) if board.live[at] and not board.goal[at]]
        if len(squares) > LARGEST_BOARD:
            squares = []
        self.live_count = len(squares) + 1
        self.index = board.arena.ints(board.size)  # 0 for a square that takes no part
        for number, square in enumerate(squares):
            self.index[square] = number + 1
        self.clash = board.arena.flags(self.live_count * self.live_count)
        self.crossing = board.arena.shorts(self.live_count)
        self.total = 0
        self._find_clashes(squares)

    def _find_clashes(self, squares: list[int]) -> None:
        goals = self.board.goal_list()
        self.lone.wall_off([])
        self.lone.spread(goals, True)
        unblocked = self.board.arena.longs(self.board.size)
        for square in range(self.board.size):
            unblocked[square] = self.lone.marks[square]
        for blocker in squares:
            self.lone.wall_off([blocker])
            self.lone.spread(goals, True)
            one = self.index[blocker]
            for square in range(self.board.size):
                other = self.index[square]
                if other not in (0, one) and self.lone.marks[square] != unblocked[square]:
                    self.clash[one * self.live_count + other] += 1
                    self.clash[other * self.live_count + one] += 1
        self.board.arena.release(unblocked)

    def assess(self) -> None:
        """Count the pairs of a blocking and a blocked box in the loaded position."""
        crossing, clash, count = self.crossing, self.clash, self.live_count
        for other in range(count):
            crossing[other] = 0
        self.total = 0
        for number in range(self.position.box_count):
            one = self.index[self.position.boxes[number]]
            if one:
                self.total += crossing[one]
                for other in range(count):
                    crossing[other] += clash[one * count + other]

    def after(self, source: int, target: int) -> int:
        one, other = self.index[source], self.index[target]
        gained = self.crossing[other] - self.clash[one * self.live_count + other]
        return self.total - self.crossing[one] + gained
