"""Saves walking by making the same pushes in another order."""

from sokoscope.solver.engine.codes import INFINITE, NONE
from sokoscope.solver.engine.shortening.stretch import Stretch


class Rearranger:
    """Tries the trips from `first` up to `end` ahead of those from `slot`, for all three.

    The pushes before `slot` stand played on the stretch's position.
    """

    def __init__(self, stretch: Stretch) -> None:
        self.stretch = stretch
        arena = self.stretch.board.arena
        self.order = arena.ints(stretch.capacity)
        self.walks = arena.ints(stretch.capacity)
        self.spare = arena.ints(2 * stretch.capacity)
        self.slot = self.first = self.end = self.approach = self.tried = self.saved = 0

    def begin(self) -> None:
        self.slot = self.first = self.saved = 0
        self.end = self.stretch.count

    def step(self) -> bool:
        """Try one order. False when none is left."""
        stretch = self.stretch
        stretch.board.deadline.spend(20)
        if self.end < stretch.count:
            self.end = self._next_trip(self.end)
            if self._looks_shorter():
                self._try_order()
        elif self.first < stretch.count:
            self.first = self._next_trip(self.first)
            if self.first < stretch.count and stretch.has_room(self.first):
                player = stretch.player_before(self.slot)
                self.approach = stretch.steps(player, stretch.pushed_from(self.first))
                if self.approach != NONE:
                    self.end = self.first
        elif self.slot < stretch.count:
            self.first = self._next_trip(self.slot)
            for push in range(self.slot, self.first):
                stretch.play(push)
            self.slot = self.first
        else:
            for push in range(stretch.count - 1, -1, -1):
                stretch.unplay(push)
            return False
        return True

    def _next_trip(self, push: int) -> int:
        push += 1
        while not self.stretch.starts_trip(push):
            push += 1
        return push

    def _looks_shorter(self) -> bool:
        """Judges by the three walks that join the parts, as the crow flies."""
        stretch = self.stretch
        gain = stretch.walks[self.slot] + stretch.walks[self.first] - self.approach
        gain -= self._manhattan(stretch.sources[self.end - 1], stretch.pushed_from(self.slot))
        if self.end == stretch.count:
            return stretch.last and gain > 0
        onward = self._manhattan(stretch.sources[self.first - 1], stretch.pushed_from(self.end))
        return gain + stretch.walks[self.end] > onward

    def _manhattan(self, one: int, other: int) -> int:
        stride = self.stretch.board.stride
        return abs(one // stride - other // stride) + abs(one % stride - other % stride)

    def _try_order(self) -> None:
        stretch = self.stretch
        ahead, length = self.end - self.first, self.end - self.slot
        count = min(self.end + 1, stretch.count) - self.slot
        before = 0
        for index in range(count):
            self.order[index] = self.slot + index
            before += stretch.walks[self.slot + index]
        for index in range(length):
            self.order[index] = self.first + index - (length if index >= ahead else 0)
        stretch.board.deadline.spend(4 * count)
        after = INFINITE
        if self._steps_of_order(count, NONE) == 0:
            after = self._steps_of_order(count, before)
        if after < before:
            self.saved += before - after
            self._adopt(count)
            self.first, self.end = self.slot, stretch.count
        elif self.tried < ahead:  # a longer run of trips would fail at the same push
            self.end = stretch.count

    def _steps_of_order(self, count: int, limit: int) -> int:
        """The steps that `order` needs, or INFINITE. With no limit, only checks for room."""
        stretch = self.stretch
        player = stretch.player_before(self.slot)
        total = self.tried = 0
        while self.tried < count and stretch.has_room(self.order[self.tried]):
            push = self.order[self.tried]
            if limit != NONE:
                steps = self.walks[self.tried] = stretch.steps(player, stretch.pushed_from(push))
                total += steps
                if steps == NONE or total >= limit:
                    break
            stretch.play(push)
            player = stretch.sources[push]
            self.tried += 1
        for index in range(self.tried - 1, -1, -1):
            stretch.unplay(self.order[index])
        return total if self.tried == count else INFINITE

    def _adopt(self, count: int) -> None:
        stretch = self.stretch
        for index in range(count):
            self.spare[2 * index] = stretch.sources[self.order[index]]
            self.spare[2 * index + 1] = stretch.targets[self.order[index]]
        for index in range(count):
            stretch.sources[self.slot + index] = self.spare[2 * index]
            stretch.targets[self.slot + index] = self.spare[2 * index + 1]
            stretch.walks[self.slot + index] = self.walks[index]

    def run(self, until_work: int) -> bool:
        """False when it has finished."""
        while self.step():
            if self.stretch.board.deadline.work > until_work:
                return True
        return False
