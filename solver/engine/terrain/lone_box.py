"""Where one box can go by itself, minding which side of it the player is on."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import FREE, INFINITE, NONE, SET_BITS, WALL
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.terrain.sides import Sides


class LoneBox:
    """A state is `4 * square + side`. Pulling from a square finds what can be pushed to it."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.position = WorkingPosition(board)
        self.cells = self.position.cells
        self.sides = Sides(self.position)
        arena, size = self.board.arena, self.board.size
        self.joined = arena.flags(4 * size)
        self.queued = arena.flags(4 * size)
        self.queue = arena.ints(4 * size)
        self.side_distance = arena.ints(4 * size)
        self.side_marks = arena.longs(4 * size)
        self.distance = arena.ints(size)
        self.marks = arena.longs(size)
        self.join_sides()

    def wall_off(self, squares: list[int]) -> None:
        """Use the empty board with these squares as extra walls."""
        for square in range(self.board.size):
            self.cells[square] = FREE if self.board.floor[square] else WALL
        for wall in squares:
            self.cells[wall] = WALL
        self.join_sides()

    def join_sides(self) -> None:
        """Fill `joined`: for each state, the sides that the player can walk to, as bits."""
        region, step = self.sides.region, self.board.step
        for state in range(4 * self.board.size):
            self.joined[state] = 0
        for root in range(self.board.size):
            if self.cells[root] != FREE or self.queued[root]:
                continue
            self.sides.explore(root)
            for visit in range(1, region.count + 1):
                square = region.squares[visit]
                self.queued[square] = True
                for side in range(4):
                    if self.cells[square + step[side]] == FREE:
                        self.joined[4 * square + side] = self.sides.joined(square, side)
        for square in range(self.board.size):
            self.queued[square] = False

    def _next(self, state: int, pulling: bool) -> int:
        """The state after one move, or NONE. The player keeps to the same side."""
        offset = self.board.step[state & 3]
        after = state + 4 * offset if pulling else state - 4 * offset
        return after if self.joined[after] else NONE

    def measure(self, sources: list[int], pulling: bool) -> None:
        """Fill `distance` and `side_distance` with the fewest moves from any source."""
        self.board.deadline.spend(12 * self.board.size)
        queue, side_distance = self.queue, self.side_distance
        for square in range(self.board.size):
            self.distance[square] = INFINITE
        for state in range(4 * self.board.size):
            side_distance[state] = INFINITE
        head = tail = 0
        for source in sources:
            self.distance[source] = 0
        for state in range(4 * self.board.size):
            if self.joined[state] and self.distance[state >> 2] == 0:
                side_distance[state] = 0
                queue[tail] = state
                tail += 1
        while head < tail:
            state = queue[head]
            head += 1
            after = self._next(state, pulling)
            if after == NONE or side_distance[after] < INFINITE:
                continue
            self.distance[after >> 2] = min(self.distance[after >> 2], side_distance[state] + 1)
            for side in range(4):
                if self.joined[after] >> side & 1:
                    side_distance[after & ~3 | side] = side_distance[state] + 1
                    queue[tail] = after & ~3 | side
                    tail += 1

    def spread(self, sources: list[int], pulling: bool) -> None:
        """Fill `marks` with the sources that get to each square, as bits by place in the list.

        A source on a wall gets nowhere. Past SET_BITS sources, bits are shared.
        """
        queue, queued, side_marks, marks = self.queue, self.queued, self.side_marks, self.marks
        states = 4 * self.board.size
        self._mark_sources(sources)
        head = tail = waiting = work = 0
        for state in range(states):
            side_marks[state] = marks[state >> 2]
            if side_marks[state] and self.joined[state]:
                queue[tail], queued[state] = state, True
                tail += 1
                waiting += 1
        while waiting:
            state = queue[head]
            head = head + 1 if head + 1 < states else 0
            queued[state] = False
            waiting -= 1
            work += 4
            after = self._next(state, pulling)
            if after == NONE or not side_marks[state] & ~side_marks[after]:
                continue
            marks[after >> 2] |= side_marks[state]
            for side in range(4):
                other = after & ~3 | side
                if self.joined[after] >> side & 1:
                    side_marks[other] |= side_marks[state]
                    if not queued[other]:
                        queue[tail], queued[other] = other, True
                        tail = tail + 1 if tail + 1 < states else 0
                        waiting += 1
        self.board.deadline.spend(work + 2 * states)

    def _mark_sources(self, sources: list[int]) -> None:
        for square in range(self.board.size):
            self.marks[square] = 0
        for number, source in enumerate(sources):
            if self.cells[source] == FREE:
                self.marks[source] |= self.board.bit[number % SET_BITS]
