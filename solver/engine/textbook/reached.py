"""The reached states: ways of noticing that a state has come up before."""

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.textbook.nodes import Nodes

HASH_BITS = 31
START_BITS = 6
PATH_BUCKETS = 1 << 16


class Reached:
    """As it stands, this notices nothing, which makes a tree search."""

    def __init__(self, nodes: Nodes) -> None:
        self.nodes = nodes
        self.arena = self.nodes.board.arena

    def clear(self) -> None:
        """Forget every state."""

    def reserve(self, more: int) -> None:
        """Make room for so many more states."""

    def prefetch(self, key: int) -> None:
        """Hint that `find` is about to be called with this Zobrist key."""

    def find(self, key: int) -> int:
        """The node with the same state as the draft, whose Zobrist key is `key`, or NONE."""
        return NONE

    def add(self, node: int) -> None:
        """The draft that was just looked for has been kept as `node`."""

    def enter(self, node: int, key: int) -> None:
        """The node is about to be expanded."""


class StateTable(Reached):
    """Graph search: every state, in an open-addressed table.

    A slot is a pair: the upper half of a Zobrist key, its `hash`, and then the node plus 1.
    """

    def __init__(self, nodes: Nodes) -> None:
        super().__init__(nodes)
        self.slots = self.arena.ints(0)
        self.bits = self.count = self.slot = self.hash = 0
        self.mask = NONE

    def clear(self) -> None:
        self.count = 0
        self.mask = NONE  # leaves no slots to carry over
        self._rebuild(START_BITS)

    def reserve(self, more: int) -> None:
        while 4 * (self.count + more) > 3 * self.mask:
            self._rebuild(self.bits + 1)

    def prefetch(self, key: int) -> None:
        self.arena.prefetch(self.slots, 2 * self._home(key >> HASH_BITS))

    def find(self, key: int) -> int:
        slots = self.slots
        self.hash = key >> HASH_BITS
        slot = self._home(self.hash)
        while slots[2 * slot + 1]:
            if slots[2 * slot] == self.hash and self.nodes.matches_draft(slots[2 * slot + 1] - 1):
                break
            slot = (slot + 1) & self.mask
        self.slot = slot
        return slots[2 * slot + 1] - 1

    def add(self, node: int) -> None:
        self.count += not self.slots[2 * self.slot + 1]
        self.slots[2 * self.slot] = self.hash
        self.slots[2 * self.slot + 1] = node + 1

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


class CurrentPath(Reached):
    """Depth-first tree search: only the states on the path to the node being expanded.

    It also drops each finished subtree from the store, so memory follows the depth.
    """

    def __init__(self, nodes: Nodes) -> None:
        super().__init__(nodes)
        self.heads = self.arena.ints(PATH_BUCKETS)  # the deepest depth in each bucket, plus 1
        self.length = self.capacity = 0
        # By depth.
        self.path = self.arena.ints(0)
        self.buckets = self.arena.ints(0)
        self.earlier = self.arena.ints(0)

    def clear(self) -> None:
        for depth in range(self.length):
            self.heads[self.buckets[depth]] = 0
        self.length = 0

    def reserve(self, more: int) -> None:
        if self.length == self.capacity:
            capacity = 2 * self.capacity + 64
            self.path = self.arena.resize_ints(self.path, capacity)
            self.buckets = self.arena.resize_ints(self.buckets, capacity)
            self.earlier = self.arena.resize_ints(self.earlier, capacity)
            self.capacity = capacity

    def find(self, key: int) -> int:
        link = self.heads[key & (PATH_BUCKETS - 1)]
        while link and not self.nodes.matches_draft(self.path[link - 1]):
            link = self.earlier[link - 1]
        return self.path[link - 1] if link else NONE

    def enter(self, node: int, key: int) -> None:
        nodes = self.nodes
        while nodes.parent[nodes.count - 1] != nodes.parent[node]:
            nodes.count -= 1
        depth = nodes.depth[node]
        while self.length > depth:
            self.length -= 1
            self.heads[self.buckets[self.length]] = self.earlier[self.length]
        bucket = key & (PATH_BUCKETS - 1)
        self.path[depth] = node
        self.buckets[depth] = bucket
        self.earlier[depth] = self.heads[bucket]
        self.heads[bucket] = self.length = depth + 1
