"""Numbered stacks of integer pairs, from which priority queues are made."""

from sokoscope.solver.engine.codes import OutOfMemoryError
from sokoscope.solver.engine.memory import Arena

MAX_ENTRIES = 1 << 29


class Buckets:
    """An entry is three integers: the entry below it, and the pair. Entry 0 stands for none."""

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.tops = self.arena.ints(0)
        self.entries = self.arena.ints(0)
        self.bucket_count = self.capacity = self.spare = self.count = 0
        self.used = 1
        self.first = self.second = 0

    def widen(self, bucket_count: int) -> None:
        if bucket_count > self.bucket_count:
            self.tops = self.arena.resize_ints(self.tops, bucket_count)
            for bucket in range(self.bucket_count, bucket_count):
                self.tops[bucket] = 0
            self.bucket_count = bucket_count

    def push(self, bucket: int, first: int, second: int) -> None:
        entry = self.spare
        if entry:
            self.spare = self.entries[3 * entry]
        else:
            if self.used >= self.capacity:
                self._grow()
            entry = self.used
            self.used += 1
        self.entries[3 * entry] = self.tops[bucket]
        self.entries[3 * entry + 1] = first
        self.entries[3 * entry + 2] = second
        self.tops[bucket] = entry
        self.count += 1

    def pop(self, bucket: int) -> None:
        """Move the top pair of a bucket that has one into `first` and `second`."""
        entry = self.tops[bucket]
        self.first = self.entries[3 * entry + 1]
        self.second = self.entries[3 * entry + 2]
        self.tops[bucket] = self.entries[3 * entry]
        self.arena.prefetch(self.entries, 3 * self.tops[bucket])
        self.entries[3 * entry] = self.spare
        self.spare = entry
        self.count -= 1

    def _grow(self) -> None:
        capacity = self.capacity + self.capacity // 4 + 256
        if capacity > MAX_ENTRIES:
            raise OutOfMemoryError
        self.entries = self.arena.resize_ints(self.entries, 3 * capacity)
        self.capacity = capacity
