"""The part of a solution that is being worked on."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import BOX, FREE, NONE
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.walk import Walk

LONGEST = 2048
MAJOR = 1 << 20  # a cost is the count that matters times this, plus the count that breaks ties


class Stretch:
    """Whatever replaces it must leave the boxes, and unless it is `last` the player, as it does.

    Then the rest of the solution costs what it did, so a gain here is a gain in all.
    """

    def __init__(self, board: Board, by_moves: bool) -> None:
        self.board = board
        self.position = WorkingPosition(board)
        self.walk = Walk(self.position)
        self.step_cost = MAJOR if by_moves else 1
        self.push_cost = MAJOR + 1
        # One walk for each push must not take long.
        self.capacity = min(LONGEST, 1_000_000 // board.floor_count)
        self.start = self.board.arena.shorts(len(board.start_boxes))
        self.sources = self.board.arena.ints(self.capacity)
        self.targets = self.board.arena.ints(self.capacity)
        self.walks = self.board.arena.ints(self.capacity)  # the steps before each push
        self.count = self.player = self.cost = 0
        self.last = False

    def load(
        self, boxes: list[int], player: int, pushes: list[tuple[int, int]], last: bool
    ) -> None:
        self.position.arrange(boxes, player)
        self.position.write_boxes(self.start, 0)
        self.player, self.count, self.last = player, len(pushes), last
        self.cost = 0
        for index, (entered, direction) in enumerate(pushes):
            self.sources[index] = entered
            self.targets[index] = entered + self.board.step[direction]
        for push in range(self.count):
            self.walks[push] = self.steps(self.player_before(push), self.pushed_from(push))
            self.cost += self.push_cost + self.step_cost * self.walks[push]
            self.play(push)
        for push in range(self.count - 1, -1, -1):
            self.unplay(push)
        self.board.deadline.spend(60 * self.count + 20 * len(boxes))

    def pushed_from(self, push: int) -> int:
        """Where the player pushes from."""
        return 2 * self.sources[push] - self.targets[push]

    def player_before(self, push: int) -> int:
        return self.sources[push - 1] if push else self.player

    def starts_trip(self, push: int) -> bool:
        """A trip is a run of pushes of one box."""
        return push in (0, self.count) or self.sources[push] != self.targets[push - 1]

    def steps(self, start: int, end: int) -> int:
        """The length of the shortest walk among the boxes as they stand, or NONE."""
        if start == end:
            return 0
        if self.position.cells[end] != FREE:
            return NONE
        self.walk.flood_until(start, end)
        self.board.deadline.spend(3 * self.walk.count)
        return self.walk.steps_to(end)

    def has_room(self, push: int) -> bool:
        cells = self.position.cells
        free = cells[self.targets[push]] == FREE and cells[self.pushed_from(push)] == FREE
        return free and cells[self.sources[push]] == BOX

    def play(self, push: int) -> None:
        """Changes only the position's cells, so it must be taken back before the next load."""
        self.position.cells[self.sources[push]] = FREE
        self.position.cells[self.targets[push]] = BOX

    def unplay(self, push: int) -> None:
        self.position.cells[self.targets[push]] = FREE
        self.position.cells[self.sources[push]] = BOX

    def as_push(self, source: int, target: int) -> tuple[int, int]:
        direction = 0
        while source + self.board.step[direction] != target:
            direction += 1
        return source, direction

    def pushes(self) -> list[tuple[int, int]]:
        return [self.as_push(self.sources[push], self.targets[push]) for push in range(self.count)]
