"""Where the searches in one direction have been, so that those in the other can meet them."""

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.memory import Arena

FILTER_BITS = 1 << 23


class Trail:
    """Maps a state's hash to its owner. A solution is replayed, so a false match cannot pass."""

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        # Small enough to stay in the cache, since every move of every node is looked up here.
        self.filter = self.arena.flags(FILTER_BITS // 8)
        self.count = 0
        self.mask = 63
        self.slots = self.arena.longs(2 * (self.mask + 1))

    def may_hold(self, box_key: int) -> bool:
        """Whether some state might have these boxes."""
        one, other = box_key & (FILTER_BITS - 1), box_key >> 30 & (FILTER_BITS - 1)
        filter = self.filter
        return filter[one >> 3] >> (one & 7) & 1 != 0 and filter[other >> 3] >> (other & 7) & 1 != 0

    def find(self, key: int) -> int:
        slot = self._slot(key)
        return self.slots[slot + 1] if self.slots[slot] else NONE

    def add(self, box_key: int, key: int, owner: int) -> None:
        if 2 * self.count > self.mask:
            self._grow()
        one, other = box_key & (FILTER_BITS - 1), box_key >> 30 & (FILTER_BITS - 1)
        self.filter[one >> 3] |= 1 << (one & 7)
        self.filter[other >> 3] |= 1 << (other & 7)
        slot = self._slot(key)
        if not self.slots[slot]:
            self.slots[slot], self.slots[slot + 1] = key, owner
            self.count += 1

    def _slot(self, key: int) -> int:
        index = key & self.mask
        while self.slots[2 * index] not in (0, key):
            index = (index + 1) & self.mask
        return 2 * index

    def _grow(self) -> None:
        old, size = self.slots, self.mask + 1
        self.slots = self.arena.longs(4 * size)
        self.mask = 2 * size - 1
        for index in range(size):
            if old[2 * index]:
                slot = self._slot(old[2 * index])
                self.slots[slot], self.slots[slot + 1] = old[2 * index], old[2 * index + 1]
        self.arena.release(old)
