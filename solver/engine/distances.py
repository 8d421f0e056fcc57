"""How many pushes a lone box needs from each square to each goal."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import INFINITE

Route = tuple[int, list[int]]
"""A cost, and the squares from a box to its goal: just the box's, if it has no goal."""


class GoalDistances:
    """`pushes[square * goal_count + goal]`, which is INFINITE where there is no way."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.pushes = self.board.arena.ints(board.size * board.goal_count)
        self.distance = self.board.arena.ints(board.size)
        self.toward = self.board.arena.ints(board.size)
        for goal in range(self.board.goal_count):
            self.board.deadline.spend(8 * self.board.size)
            self.board.pull(goal, 1, self.distance, self.toward)
            for square in range(self.board.size):
                self.pushes[square * self.board.goal_count + goal] = self.distance[square]
        vars(self).update(pushes=self.board.arena.view(self.pushes, "i"))  # as in Board

    def total_from(self, square: int) -> int:
        """The sum over the goals that can be reached."""
        count, total = self.board.goal_count, 0
        for goal in range(count):
            pushes = self.pushes[square * count + goal]
            total += pushes if pushes < INFINITE else 0
        return total

    def route(self, square: int, goal: int) -> Route:
        self.board.pull(goal, 1, self.distance, self.toward)
        return self.distance[square], self.board.follow(square, self.toward)
