"""Finds the exact penalty of every group of a given number of boxes, alone on the board.

It is Dijkstra's search out from the targets, against the direction of the main search. A move
costs 1 less the fall in its box's potential. What is never reached is a deadlock.
"""

from sokoscope.solver.engine.codes import FREE, INFINITE, NONE, Array
from sokoscope.solver.engine.optimal.buckets import Buckets
from sokoscope.solver.engine.optimal.codes import DEAD
from sokoscope.solver.engine.optimal.patterns import Patterns
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.walk import Walk

FULL_WORD = 0xFFFF


class Survey:
    """Groups go by their rank among all combinations. `seen` has the player's spots for each."""

    def __init__(self, patterns: Patterns, size: int, penalties: bool) -> None:
        self.patterns = patterns
        self.stances = self.patterns.stances
        self.board = self.patterns.board
        self.size = size
        self.penalties = penalties
        self.backward = self.patterns.matching.costs.backward
        self.targets = self.patterns.matching.costs.targets
        arena, self.span = self.board.arena, self.patterns.square_count + 1
        self.position = WorkingPosition(self.board)
        self.position.resize(size)
        self.walk = Walk(self.position)
        self.group = arena.shorts(size)
        self.ways = arena.ints(size * self.span)  # to choose `place + 1` things among `among`
        for among in range(1, self.span):
            self.ways[among] = among
            for place in range(1, self.size):
                at = place * self.span + among
                self.ways[at] = min(self.ways[at - 1] + self.ways[at - 1 - self.span], INFINITE - 1)
        self.unseeded = self.ways[(self.size - 1) * self.span + self.board.goal_count]
        self.unswept = self.ways[self.size * self.span - 1]
        self.words = self.stances.words
        self.seen = arena.shorts(self.unswept * self.words)
        self.floor = arena.ints(self.board.floor_count)
        for spot, square in enumerate(self.board.floor_list()):
            self.floor[spot] = square
        self.queue = Buckets(arena)
        self.queue.widen(DEAD)
        self.level = 0

    def advance(self) -> bool:
        """Do a little of the work. False once it is all done."""
        if self.unseeded:
            self.unseeded -= 1
            self._seed(self.unseeded)
        elif self.queue.count:
            while not self.queue.tops[self.level]:
                self.level += 1
            self.queue.pop(self.level)
            self._visit(self.queue.first, self.queue.second)
        elif self.unswept:
            self.unswept -= 1
            self._sweep(self.unswept)
        else:
            return False
        self.board.deadline.spend(6)
        return True

    def release(self) -> None:
        self.board.arena.release(self.seen)
        self.board.arena.release(self.queue.entries)

    def _seed(self, choice: int) -> None:
        """Queue one choice of targets, with the player wherever a solution could leave it."""
        self._unrank(choice)
        for place in range(self.size):
            self.group[place] = self.targets[self.group[place]]
        self.position.load(self.group, 0, NONE)
        if self.backward:
            self._queue_seed(self.board.start_player)
            return
        for side in range(4 * self.size):
            player = self.position.boxes[side >> 2] + self.board.step[side & 3]
            if self.position.cells[player] == FREE:
                self._queue_seed(player)

    def _queue_seed(self, player: int) -> None:
        level, boxes = 0, self.position.boxes
        for place in range(self.size):
            stance = self.stances.of(boxes[place], player)
            level -= self.patterns.price[boxes[place]] + self.patterns.potential[stance]
        self.queue.push(min(level, DEAD - 1), self._rank(boxes), player)
        self.board.deadline.spend(8 * self.size)

    def _visit(self, rank: int, player: int) -> None:
        if self._is_seen(rank, player):
            return
        self._load(rank)
        self._claim(rank, player)
        if self.level and self.penalties:
            self._record(self.level, player)
        cells, reached = self.position.cells, self.walk.reached
        for place in range(self.size):
            box = self.position.boxes[place]
            for direction in range(4):
                offset = self.board.step[direction]
                if self.backward:
                    if reached[box - offset] and cells[box + offset] == FREE:
                        self._queue_move(place, box + offset, direction ^ 1)
                elif reached[box + offset] and cells[box + 2 * offset] == FREE:
                    self._queue_move(place, box + offset, direction)

    def _queue_move(self, place: int, to: int, side: int) -> None:
        """The player keeps to one side of the box."""
        if self.patterns.index[to] == NONE:
            return
        source, player = self.position.boxes[place], to + self.board.step[side]
        self.position.carry(place, to)
        self.position.write_boxes(self.group, 0)
        self.position.undo()
        rank = self._rank(self.group)
        if not self._is_seen(rank, player):
            potential, by_side = self.patterns.potential, self.stances.by_side
            cost = 1 + potential[by_side[4 * source + side]] - potential[by_side[4 * to + side]]
            self.queue.push(min(self.level + cost, DEAD - 1), rank, player)
        self.board.deadline.spend(6)

    def _sweep(self, rank: int) -> None:
        self._load(rank)
        for place in range(self.size):
            self._mark(rank, self.position.boxes[place])
        for word in range(self.words):
            if self.seen[rank * self.words + word] == FULL_WORD:
                continue
            for spot in range(16 * word, min(16 * word + 16, self.board.floor_count)):
                if not self._is_seen(rank, self.floor[spot]):
                    self._claim(rank, self.floor[spot])
                    self._record(DEAD, self.floor[spot])
        self.board.deadline.spend(10 + self.words)

    def _claim(self, rank: int, player: int) -> None:
        self.walk.flood(player)
        for index in range(self.walk.count):
            self._mark(rank, self.walk.squares[index])
        self.board.deadline.spend(10 + 2 * self.walk.count)

    def _record(self, penalty: int, player: int) -> None:
        """Keep it for the region just flooded, unless smaller groups already say as much."""
        patterns, boxes = self.patterns, self.position.boxes
        known = patterns.penalty(boxes, self.size, player)
        if known < (INFINITE if penalty == DEAD else penalty):
            row = patterns.row(boxes, self.size)
            for index in range(self.walk.count):
                patterns.penalties[row + self.stances.spot[self.walk.squares[index]]] = penalty

    def _is_seen(self, rank: int, square: int) -> bool:
        spot = self.stances.spot[square]
        return self.seen[rank * self.words + (spot >> 4)] >> (spot & 15) & 1 != 0

    def _mark(self, rank: int, square: int) -> None:
        spot = self.stances.spot[square]
        self.seen[rank * self.words + (spot >> 4)] |= 1 << (spot & 15)

    def _rank(self, boxes: Array) -> int:
        rank = 0
        for place in range(self.size):
            rank += self.ways[place * self.span + self.patterns.index[boxes[place]]]
        return rank

    def _unrank(self, rank: int) -> None:
        among = self.span - 1
        for place in range(self.size - 1, -1, -1):
            while self.ways[place * self.span + among] > rank:
                among -= 1
            rank -= self.ways[place * self.span + among]
            self.group[place] = among

    def _load(self, rank: int) -> None:
        self._unrank(rank)
        for place in range(self.size):
            self.group[place] = self.patterns.squares[self.group[place]]
        self.position.load(self.group, 0, NONE)
