"""Fills the pattern database: the exact penalty of every group of so many boxes, on its own.

It is Dijkstra's search out from the targets, against the direction of the main search. A move
costs 1 less the fall in its box's potential. What is never reached is a deadlock.
"""

from sokoscope.solver.engine.codes import FREE, INFINITE, NONE, Array
from sokoscope.solver.engine.optimal.buckets import Buckets
from sokoscope.solver.engine.optimal.codes import DEAD
from sokoscope.solver.engine.optimal.pattern_database import PatternDatabase
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.walk import Walk

FULL_WORD = 0xFFFF


class RetrogradeAnalysis:
    """Groups go by their rank among all combinations. `seen` has the player's regions for each."""

    def __init__(self, patterns: PatternDatabase, size: int, penalties: bool) -> None:
        self.patterns = patterns
        self.box_states = self.patterns.box_states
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
        self.box_squares = arena.ints(size)
        self.binomial = arena.ints(size * self.span)  # to choose `place + 1` things among `among`
        for among in range(1, self.span):
            self.binomial[among] = among
            for place in range(1, self.size):
                at = place * self.span + among
                ways = self.binomial[at - 1] + self.binomial[at - 1 - self.span]
                self.binomial[at] = min(ways, INFINITE - 1)
        self.unseeded = self.binomial[(self.size - 1) * self.span + self.board.goal_count]
        self.unchecked = self.binomial[self.size * self.span - 1]
        self.region_words = self.box_states.region_words
        self.seen = arena.shorts(self.unchecked * self.region_words)
        self.floor = arena.ints(self.board.floor_count)
        for index, square in enumerate(self.board.floor_list()):
            self.floor[index] = square
        self.queue = Buckets(arena)
        self.queue.widen(DEAD)
        self.penalty_now = 0

    def advance(self) -> bool:
        """Do a little of the work. False once it is all done."""
        if self.unseeded:
            self.unseeded -= 1
            self._seed(self.unseeded)
        elif self.queue.count:
            while not self.queue.tops[self.penalty_now]:
                self.penalty_now += 1
            self.queue.pop(self.penalty_now)
            self._expand(self.queue.first, self.queue.second)
        elif self.unchecked:
            self.unchecked -= 1
            self._record_deadlocks(self.unchecked)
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
        for place in range(self.size):
            for side in range(4):
                player = self.position.boxes[place] + self.board.step[side]
                if self.position.cells[player] == FREE:
                    self._queue_seed(player)

    def _queue_seed(self, player: int) -> None:
        penalty, boxes = 0, self.position.boxes
        for place in range(self.size):
            state = self.box_states.of(boxes[place], player)
            penalty -= self.patterns.price[boxes[place]] + self.patterns.potential[state]
        self.queue.push(min(penalty, DEAD - 1), self._rank(boxes), player)
        self.board.deadline.spend(8 * self.size)

    def _expand(self, rank: int, player: int) -> None:
        if self._is_seen(rank, player):
            return
        self._load(rank)
        self._mark_region(rank, player)
        if self.penalty_now and self.penalties:
            self._record(self.penalty_now, player)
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
            potential, by_side = self.patterns.potential, self.box_states.by_side
            cost = 1 + potential[by_side[4 * source + side]] - potential[by_side[4 * to + side]]
            self.queue.push(min(self.penalty_now + cost, DEAD - 1), rank, player)
        self.board.deadline.spend(6)

    def _record_deadlocks(self, rank: int) -> None:
        """One for each region of the player that the search never saw with this group."""
        self._load(rank)
        for place in range(self.size):
            self.box_squares[place] = self.position.boxes[place]
        offset = rank * self.region_words
        self.box_states.add_to_region(self.seen, offset, self.box_squares, self.size)
        for word in range(self.region_words):
            if self.seen[offset + word] == FULL_WORD:
                continue
            for index in range(16 * word, min(16 * word + 16, self.board.floor_count)):
                player = self.floor[index]
                if not self._is_seen(rank, player):
                    self._mark_region(rank, player)
                    self._record(DEAD, player)
        self.board.deadline.spend(10 + self.region_words)

    def _mark_region(self, rank: int, player: int) -> None:
        self.walk.flood(player)
        offset = rank * self.region_words
        self.box_states.add_to_region(self.seen, offset, self.walk.squares, self.walk.count)
        self.board.deadline.spend(10 + 2 * self.walk.count)

    def _record(self, penalty: int, player: int) -> None:
        """Keep it for the region just flooded, unless smaller groups already say as much."""
        patterns, boxes = self.patterns, self.position.boxes
        known = patterns.penalty(boxes, self.size, player)
        if known < (INFINITE if penalty == DEAD else penalty):
            row = patterns.penalties_of(boxes, self.size)
            for number in range(self.walk.count):
                index = self.box_states.floor_index[self.walk.squares[number]]
                patterns.penalties[row + index] = penalty

    def _is_seen(self, rank: int, square: int) -> bool:
        return self.box_states.region_has(self.seen, rank * self.region_words, square)

    def _rank(self, boxes: Array) -> int:
        rank = 0
        for place in range(self.size):
            rank += self.binomial[place * self.span + self.patterns.index[boxes[place]]]
        return rank

    def _unrank(self, rank: int) -> None:
        among = self.span - 1
        for place in range(self.size - 1, -1, -1):
            while self.binomial[place * self.span + among] > rank:
                among -= 1
            rank -= self.binomial[place * self.span + among]
            self.group[place] = among

    def _load(self, rank: int) -> None:
        self._unrank(rank)
        for place in range(self.size):
            self.group[place] = self.patterns.squares[self.group[place]]
        self.position.load(self.group, 0, NONE)
