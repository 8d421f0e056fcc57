"""The clockwork of a playing run: when its steps are due, and how fast they really come."""

import math
from collections import deque
from time import perf_counter

SMOOTH_SPEED = 30
"""Up to this many expansions a second, each is a frame. Above it, they go in batches."""
BLUR_SPEED = 1000
"""Above this, nobody follows the board, and fewer frames leave more time for the search."""
BLUR_FRAME_SECONDS = 1 / 3
"""Each frame costs the page about as much as any other, so this sets its share of a core."""
FIRST_FRAME_SECONDS = 0.1
"""A seek that takes longer shows how far it has come."""
_LONGEST_DEBT_SECONDS = 0.25
_RATE_SECONDS = 1


class Pace:
    """Spreads expansions evenly over time. The first is due at once."""

    def __init__(self, speed: float) -> None:
        self.speed = speed
        self.due = self._next_step = perf_counter()

    def change(self, speed: float) -> None:
        self.speed = speed
        self.due = self._next_step = min(self._next_step, perf_counter() + 1 / speed)

    def owed(self) -> int | None:
        """How many expansions are due; None is as many as there is time for."""
        now = perf_counter()
        if now < self._next_step:
            return 0
        if self.speed <= SMOOTH_SPEED:
            return 1
        return None if self.speed == math.inf else 1 + int((now - self._next_step) * self.speed)

    def record(self, done: int, owed: int | None) -> None:
        now = perf_counter()
        debt = 0 if self.speed <= SMOOTH_SPEED else _LONGEST_DEBT_SECONDS
        self.due = self._next_step = max(self._next_step + done / self.speed, now - debt)
        if done == owed and self.speed > SMOOTH_SPEED:
            self.due = now + 1 / SMOOTH_SPEED


class Speedometer:
    """Expansions a second by the clock, over the last second or so."""

    def __init__(self, step: int) -> None:
        self._marks = deque([(perf_counter(), step)])

    def read(self, step: int) -> float:
        now = perf_counter()
        while len(self._marks) > 1 and self._marks[1][0] < now - _RATE_SECONDS:
            self._marks.popleft()
        then, earlier = self._marks[0]
        self._marks.append((now, step))
        return max(step - earlier, 0) / max(now - then, 1e-6)
