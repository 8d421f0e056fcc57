"""Open-addressed tables, by Zobrist key. A slot is a pair, whose second half is 0 while it is free.

There are two because a proof must compare whole states, and so can do with half a key. Where a
solution is replayed anyway, the whole key stands for the state, which need not be kept.
"""

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.memory import Arena

HASH_BITS = 31
START_BITS = 6


class NodeTable:
    """Finds the nodes that may have a state, for the caller to compare. It grows when told to.

    A slot holds the upper half of a Zobrist key, its `hash`, and then the node plus 1.
    """

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.slots = self.arena.ints(0)
        self.bits = self.count = self.slot = self.hash = 0
        self.mask = NONE

    def clear(self) -> None:
        self.count = 0
        self.mask = NONE  # leaves no slots to carry over
        self._rebuild(START_BITS)

    def grow(self) -> None:
        self._rebuild(self.bits + 1)

    def prefetch(self, key: int) -> None:
        self.arena.prefetch(self.slots, 2 * self._home(key >> HASH_BITS))

    def first(self, key: int) -> int:
        """The first node with this key's hash, or NONE."""
        self.hash = key >> HASH_BITS
        return self._probe(self._home(self.hash))

    def next(self) -> int:
        """Another with the same hash, or NONE."""
        return self._probe((self.slot + 1) & self.mask)

    def put(self, node: int) -> None:
        """Where the latest look-up ended: in place of the node that it gave, if it gave one."""
        self.count += not self.slots[2 * self.slot + 1]
        self.slots[2 * self.slot] = self.hash
        self.slots[2 * self.slot + 1] = node + 1

    def _probe(self, slot: int) -> int:
        slots = self.slots
        while slots[2 * slot + 1] and slots[2 * slot] != self.hash:
            slot = (slot + 1) & self.mask
        self.slot = slot
        return slots[2 * slot + 1] - 1

    def _home(self, hash: int) -> int:
        # The top bits, so that rebuilding runs through both tables in order.
        return hash >> (HASH_BITS - self.bits)

    def _rebuild(self, bits: int) -> None:
        old, old_size = self.slots, self.mask + 1
        size = 1 << bits
        self.slots = self.arena.ints(size + size)
        self.bits = bits
        self.mask = size - 1
        slots = self.slots
        for index in range(old_size):
            if old[2 * index + 1]:
                slot = self._home(old[2 * index])
                while slots[2 * slot + 1]:
                    slot = (slot + 1) & self.mask
                slots[2 * slot] = old[2 * index]
                slots[2 * slot + 1] = old[2 * index + 1]
        self.arena.release(old)


class KeyTable:
    """Gives each key a number. A slot holds the whole key, and then the number plus 1."""

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.slots = self.arena.longs(0)
        self.clear()

    def clear(self) -> None:
        self.count = self.size = 0  # leaves no slots to carry over
        self._rebuild(1 << START_BITS)

    def find(self, key: int) -> int:
        """The key's number, or NONE."""
        return self.slots[2 * self._probe(key) + 1] - 1

    def claim(self, key: int, number: int) -> int:
        """The number that the key already has. If NONE, it now has this one."""
        if 2 * self.count >= self.size:
            self._rebuild(2 * self.size)
        slot = self._probe(key)
        earlier = self.slots[2 * slot + 1] - 1
        if earlier == NONE:
            self.slots[2 * slot], self.slots[2 * slot + 1] = key, number + 1
            self.count += 1
        return earlier

    def _probe(self, key: int) -> int:
        slot = key & (self.size - 1)
        while self.slots[2 * slot + 1] and self.slots[2 * slot] != key:
            slot = (slot + 1) & (self.size - 1)
        return slot

    def _rebuild(self, size: int) -> None:
        old, old_size = self.slots, self.size
        self.slots = self.arena.longs(2 * size)
        self.size = size
        for index in range(old_size):
            if old[2 * index + 1]:
                slot = self._probe(old[2 * index])
                self.slots[2 * slot], self.slots[2 * slot + 1] = old[2 * index], old[2 * index + 1]
        self.arena.release(old)
