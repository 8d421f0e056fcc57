"""A priority queue of nodes."""

from sokoscope.solver.engine.memory import Arena


class BinaryHeap:
    """`nodes[0]` has the lowest key, `keys[0]`. Among equals it is the oldest, or the newest."""

    def __init__(self, arena: Arena, newest_first: bool) -> None:
        self.arena = arena
        self.newest_first = newest_first
        self.nodes = self.arena.ints(0)
        self.keys = self.arena.longs(0)
        self.count = 0

    def resize(self, capacity: int) -> None:
        self.nodes = self.arena.resize_ints(self.nodes, capacity)
        self.keys = self.arena.resize_longs(self.keys, capacity)

    def push(self, key: int, node: int) -> None:
        """There must be room for it."""
        self.count += 1
        self._sift_up(self.count - 1, key, node)

    def pop(self) -> None:
        # The hole sinks to a leaf before the last entry fills it, which halves the comparisons.
        self.count -= 1
        keys, nodes = self.keys, self.nodes
        hole, child = 0, 1
        while child < self.count:
            if child + 1 < self.count and self._before(keys[child + 1], nodes[child + 1], child):
                child += 1
            keys[hole], nodes[hole] = keys[child], nodes[child]
            hole, child = child, 2 * child + 1
        self._sift_up(hole, keys[self.count], nodes[self.count])

    def _before(self, key: int, node: int, index: int) -> bool:
        if key != self.keys[index]:
            return key < self.keys[index]
        return node > self.nodes[index] if self.newest_first else node < self.nodes[index]

    def _sift_up(self, index: int, key: int, node: int) -> None:
        while index and self._before(key, node, (index - 1) // 2):
            above = (index - 1) // 2
            self.keys[index], self.nodes[index] = self.keys[above], self.nodes[above]
            index = above
        self.keys[index], self.nodes[index] = key, node
