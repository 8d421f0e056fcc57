"""What never changes during a search: floor, goals, and where a lone box can go."""

from random import Random

from sokoscope.solver.engine.codes import INFINITE, SET_BITS, Array
from sokoscope.solver.engine.deadline import Deadline
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.model.level import BOXES, GOALS, PLAYERS, Cell, Level, cells, inside


class Board:
    """Squares are numbered in reading order on a grid with an extra wall all round.

    Whatever the player can never reach counts as wall. By square, `floor`, `goal` and `live` say
    what it is, `distance` how many pushes a lone box needs to the nearest goal, and `toward` its
    next square on the way. `step[direction]` leads to the square above, below, left or right.
    """

    def __init__(self, level: Level, arena: Arena, deadline: Deadline) -> None:
        self.arena = arena
        self.deadline = deadline
        self.stride = level.width + 2
        self.size = self.stride * (level.height + 2)
        self.step = self.arena.ints(4)
        for direction, offset in enumerate((-self.stride, self.stride, -1, 1)):
            self.step[direction] = offset
        self.bit = self.arena.longs(SET_BITS)  # a plain shift is too narrow in some compilers
        for place in range(SET_BITS):
            self.bit[place] = 2 * self.bit[place - 1] if place else 1
        self._lay_out(level)
        self._find_live_squares()
        self._draw_zobrist_keys()
        # Compiled, the arrays are C pointers. Plain Python finds views of them by the same names.
        vars(self).update(
            step=self.arena.view(self.step, "i"),
            floor=self.arena.view(self.floor, "B"),
            goal=self.arena.view(self.goal, "B"),
            goals=self.arena.view(self.goals, "i"),
            live=self.arena.view(self.live, "B"),
            distance=self.arena.view(self.distance, "i"),
            toward=self.arena.view(self.toward, "i"),
        )

    def _lay_out(self, level: Level) -> None:
        floor = inside(level)
        self.floor_count = len(floor)
        self.floor = self.arena.flags(self.size)
        for cell in floor:
            self.floor[self.square(cell)] = True
        goals = [self.square(cell) for cell in cells(level, GOALS) if cell in floor]
        self.goal_count = len(goals)
        self.goals = self.arena.ints(self.goal_count)
        self.goal = self.arena.flags(self.size)
        for number, square in enumerate(goals):
            self.goals[number] = square
            self.goal[square] = True
        self.start_boxes = [self.square(cell) for cell in cells(level, BOXES) if cell in floor]
        self.start_player = self.square(cells(level, PLAYERS)[0])
        # Loose boxes and empty goals that are walled off. Any one makes the level unsolvable.
        self.sealed = [cell for cell in cells(level, "$.") if cell not in floor]

    def _find_live_squares(self) -> None:
        self.queue = self.arena.ints(self.size)
        self.distance = self.arena.ints(self.size)
        self.toward = self.arena.ints(self.size)
        self.live = self.arena.flags(self.size)
        self.pull(0, self.goal_count, self.distance, self.toward)
        for square in range(self.size):
            self.live[square] = self.distance[square] < INFINITE

    def _draw_zobrist_keys(self) -> None:
        """A state's Zobrist key is the XOR of those of its pieces, so a push updates it at once."""
        random = Random(0)
        self.box_keys = self.arena.longs(2 * self.size)  # the shelf too: see WorkingPosition
        self.player_keys = self.arena.longs(self.size)
        for square in range(self.size):
            self.box_keys[square] = random.getrandbits(62)
            self.box_keys[self.size + square] = random.getrandbits(62)
            self.player_keys[square] = random.getrandbits(62)

    def pull(self, first_goal: int, goal_count: int, distance: Array, toward: Array) -> None:
        """Pull a lone box out from some goals, the player standing wherever it needs to.

        Fills in each square's pushes to the nearest of them, and its next square on the way.
        """
        for square in range(self.size):
            distance[square] = INFINITE
            toward[square] = square
        for number in range(goal_count):
            self.queue[number] = self.goals[first_goal + number]
            distance[self.queue[number]] = 0
        head, tail = 0, goal_count
        while head < tail:
            square = self.queue[head]
            head += 1
            for direction in range(4):
                to = square + self.step[direction]
                if not self.floor[to] or distance[to] < INFINITE:
                    continue
                if self.floor[to + self.step[direction]]:
                    distance[to] = distance[square] + 1
                    toward[to] = square
                    self.queue[tail] = to
                    tail += 1

    def follow(self, square: int, toward: Array) -> list[int]:
        path = [square]
        while toward[square] != square:
            square = toward[square]
            path.append(square)
        return path

    def square(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def shown(self, square: int) -> int:
        """The square's number without the extra wall, as snapshots give it."""
        return (square // self.stride - 1) * (self.stride - 2) + square % self.stride - 1

    def is_shown(self, square: int) -> bool:
        """False for the extra wall."""
        on_a_row = self.stride <= square < self.size - self.stride
        return on_a_row and 0 < square % self.stride < self.stride - 1

    def floor_list(self) -> list[int]:
        return [square for square in range(self.size) if self.floor[square]]

    def goal_list(self) -> list[int]:
        return [self.goals[number] for number in range(self.goal_count)]

    def dead_squares(self) -> list[int]:
        return [at for at in range(self.size) if self.floor[at] and not self.live[at]]

    def live_squares(self) -> list[tuple[int, int, int]]:
        """(square, its next square toward a goal, pushes to that goal)."""
        return [
            (at, self.toward[at], self.distance[at]) for at in range(self.size) if self.live[at]
        ]
