"""The nodes that wait to be expanded. Which leaves first is what makes the algorithm."""

import heapq

from sokoscope.solver.engine.codes import NONE, SUPERSEDED
from sokoscope.solver.engine.heap import BinaryHeap
from sokoscope.solver.engine.textbook.fractions import Fractions
from sokoscope.solver.engine.textbook.nodes import Nodes
from sokoscope.solver.engine.textbook.priority import Priority

H_BITS = 22
"""A key in the heap is f, and then so many bits of h to break ties."""
ENTRY_BYTES = 180

Entry = tuple[float, float, int, int]
"""f, h if that breaks ties, age, and the node."""


class Frontier:
    """A superseded node keeps its entry, and the search skips it when it comes up."""

    def __init__(self, nodes: Nodes) -> None:
        self.nodes = nodes

    def clear(self) -> None:
        raise NotImplementedError

    def reserve(self, more: int) -> None:
        """Make room for so many more nodes."""

    def add_from(self, first: int) -> None:
        """Take in the stored nodes from `first` on: the successors of one node."""

    def first(self) -> int:
        """The node that leaves next, or NONE."""
        return NONE

    def pop(self) -> None:
        """Remove that node."""

    def upcoming(self, limit: int) -> list[int]:
        """The nodes that leave next, in order."""
        raise NotImplementedError


class Queue(Frontier):
    """First in, first out: the store's own order."""

    def clear(self) -> None:
        self.head = 0

    def first(self) -> int:
        return self.head if self.head < self.nodes.count else NONE

    def pop(self) -> None:
        self.head += 1

    def upcoming(self, limit: int) -> list[int]:
        return list(range(self.head, self.nodes.count)[:limit])


class Stack(Frontier):
    """The successors of the latest node leave first. The flags order them among themselves."""

    def __init__(
        self, nodes: Nodes, fractions: Fractions, low_h_first: bool, newest_first: bool
    ) -> None:
        super().__init__(nodes)
        self.fractions = fractions
        self.low_h_first = low_h_first
        self.newest_first = newest_first
        self.entries = self.nodes.board.arena.ints(0)
        self.count = self.capacity = 0

    def clear(self) -> None:
        self.count = 0
        self._resize(1)

    def reserve(self, more: int) -> None:
        if self.count + more > self.capacity:
            self._resize(2 * (self.count + more))

    def add_from(self, first: int) -> None:
        bottom = self.count
        for node in range(first, self.nodes.count):
            index = self.count
            self.count += 1
            while index > bottom and self._leaves_later(node, self.entries[index - 1]):
                self.entries[index] = self.entries[index - 1]
                index -= 1
            self.entries[index] = node

    def first(self) -> int:
        return self.entries[self.count - 1] if self.count else NONE

    def pop(self) -> None:
        self.count -= 1

    def upcoming(self, limit: int) -> list[int]:
        found: list[int] = []
        index = self.count
        while index and len(found) < limit:
            index -= 1
            if self.nodes.stage[self.entries[index]] != SUPERSEDED:
                found.append(self.entries[index])
        return found

    def _resize(self, capacity: int) -> None:
        self.entries = self.nodes.board.arena.resize_ints(self.entries, capacity)
        self.capacity = capacity

    def _leaves_later(self, newer: int, older: int) -> bool:
        h = self.nodes.h
        if self.low_h_first and h[newer] != h[older]:
            return self.fractions.unpack(h[newer]) > self.fractions.unpack(h[older])
        return not self.newest_first


class Heap(Frontier):
    """The lowest priority leaves first. The flags break ties.

    An h that is not a whole number fits no key, so such nodes wait in a slower heap beside.
    """

    def __init__(
        self, nodes: Nodes, priority: Priority, low_h_first: bool, newest_first: bool
    ) -> None:
        super().__init__(nodes)
        self.priority = priority
        self.low_h_first = low_h_first
        self.heap = BinaryHeap(self.nodes.board.arena, newest_first)
        self.fractional: list[Entry] = []
        self.capacity = self.charged = 0

    def clear(self) -> None:
        self.heap.count = 0
        self.fractional.clear()
        self._charge(0)
        self._resize(1)

    def reserve(self, more: int) -> None:
        needed = self.heap.count + more
        if needed > self.capacity:
            self._resize(needed + needed // 4)
        if len(self.fractional) > self.charged:
            self._charge(len(self.fractional) + more)

    def add_from(self, first: int) -> None:
        for node in range(first, self.nodes.count):
            h = self.nodes.h[node]
            if h < 0:
                heapq.heappush(self.fractional, self._entry(node))
                continue
            key = self.priority.hundredths(self.nodes.g[node], h, self.nodes.depth[node]) << H_BITS
            if self.low_h_first:
                key += min(h, (1 << H_BITS) - 1)
            self.heap.push(key, node)

    def first(self) -> int:
        if self._fraction_is_first():
            return self.fractional[0][-1]
        return self.heap.nodes[0] if self.heap.count else NONE

    def pop(self) -> None:
        if self._fraction_is_first():
            heapq.heappop(self.fractional)
        else:
            self.heap.pop()

    def upcoming(self, limit: int) -> list[int]:
        """Walks down both heaps, always from the lowest entry that it has come to."""
        found: list[int] = []
        edge = [(self.fractional[0], 0, True)] if self.fractional else []
        if self.heap.count:
            heapq.heappush(edge, (self._entry(self.heap.nodes[0]), 0, False))
        while edge and len(found) < limit:
            entry, index, is_fraction = heapq.heappop(edge)
            if self.nodes.stage[entry[-1]] != SUPERSEDED:
                found.append(entry[-1])
            count = len(self.fractional) if is_fraction else self.heap.count
            for child in range(2 * index + 1, min(2 * index + 3, count)):
                node = self.fractional[child][-1] if is_fraction else self.heap.nodes[child]
                heapq.heappush(edge, (self._entry(node), child, is_fraction))
        return found

    def _fraction_is_first(self) -> bool:
        if not self.fractional:
            return False
        return not self.heap.count or self.fractional[0] < self._entry(self.heap.nodes[0])

    def _entry(self, node: int) -> Entry:
        h = self.nodes.h[node]
        f = self.priority.of(self.nodes.g[node], h, self.nodes.depth[node])
        tie = self.priority.fractions.unpack(h) if self.low_h_first else 0
        return f, tie, -node if self.heap.newest_first else node, node

    def _charge(self, entries: int) -> None:
        self.heap.arena.charge(ENTRY_BYTES * (entries - self.charged))
        self.charged = entries

    def _resize(self, capacity: int) -> None:
        self.heap.resize(capacity)
        self.capacity = capacity
