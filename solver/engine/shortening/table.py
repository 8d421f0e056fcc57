"""Numbers states by their hashes. Solutions are replayed, so a false match cannot pass."""

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.memory import Arena

FIRST_SIZE = 1024


class Table:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.pairs = self.arena.longs(2 * FIRST_SIZE)  # a key, then its number + 1
        self.size = FIRST_SIZE
        self.count = 0

    def clear(self) -> None:
        self._rebuild(FIRST_SIZE, 0)

    def claim(self, key: int, number: int) -> int:
        """The number that the key already has. If NONE, it now has this one."""
        if 2 * self.count > self.size:
            self._rebuild(2 * self.size, self.size)
        pairs = self.pairs
        place = key & (self.size - 1)
        while pairs[2 * place + 1]:
            if pairs[2 * place] == key:
                return pairs[2 * place + 1] - 1
            place = (place + 1) & (self.size - 1)
        pairs[2 * place], pairs[2 * place + 1] = key, number + 1
        self.count += 1
        return NONE

    def _rebuild(self, size: int, kept: int) -> None:
        old = self.pairs
        self.pairs = self.arena.longs(2 * size)
        self.size, self.count = size, 0
        for place in range(kept):
            if old[2 * place + 1]:
                self.claim(old[2 * place], old[2 * place + 1] - 1)
        self.arena.release(old)
