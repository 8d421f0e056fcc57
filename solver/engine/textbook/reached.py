"""The reached states: ways of noticing that a state has come up before."""

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.hash_tables import NodeTable
from sokoscope.solver.engine.textbook.nodes import Nodes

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

    def drop_finished(self, node: int) -> None:
        """Depth-first, the nodes that were stored after this one's siblings are done with."""
        nodes = self.nodes
        while nodes.parent[nodes.count - 1] != nodes.parent[node]:
            nodes.count -= 1


class StateTable(Reached):
    """Graph search: every state, in a hash table."""

    def __init__(self, nodes: Nodes) -> None:
        super().__init__(nodes)
        self.table = NodeTable(self.arena)

    def clear(self) -> None:
        self.table.clear()

    def reserve(self, more: int) -> None:
        while 4 * (self.table.count + more) > 3 * self.table.mask:
            self.table.grow()

    def prefetch(self, key: int) -> None:
        self.table.prefetch(key)

    def find(self, key: int) -> int:
        node = self.table.first(key)
        while node != NONE and not self.nodes.matches_draft(node):
            node = self.table.next()
        return node

    def add(self, node: int) -> None:
        self.table.put(node)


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
        self.drop_finished(node)
        depth = self.nodes.depth[node]
        while self.length > depth:
            self.length -= 1
            self.heads[self.buckets[self.length]] = self.earlier[self.length]
        bucket = key & (PATH_BUCKETS - 1)
        self.path[depth] = node
        self.buckets[depth] = bucket
        self.earlier[depth] = self.heads[bucket]
        self.heads[bucket] = self.length = depth + 1
