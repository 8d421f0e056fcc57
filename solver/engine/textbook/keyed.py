"""The reached states, told apart by a key other than the engine's own."""

from collections.abc import Callable, Hashable
from sys import getsizeof

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.textbook.nodes import Nodes
from sokoscope.solver.engine.textbook.reached import Reached

Key = Callable[[], Hashable]
"""Gives the key of the working position, after its trial move."""

ENTRY_BYTES = 100
KEYS_PER_WEIGHING = 256


class KeyedTable(Reached):
    """Graph search: every key, in a dictionary. The Zobrist keys go unused."""

    def __init__(self, nodes: Nodes, key_of: Key) -> None:
        super().__init__(nodes)
        self.key_of = key_of
        self.sought: Hashable = None
        self.by_key: dict[Hashable, int] = {}
        self.weighed = self.charged = 0

    def clear(self) -> None:
        self.by_key.clear()
        self.arena.charge(-self.charged)
        self.weighed = self.charged = 0

    def reserve(self, more: int) -> None:
        """The keys count toward the memory limit. The latest is weighed for its neighbours too."""
        if len(self.by_key) >= self.weighed + KEYS_PER_WEIGHING:
            size = (len(self.by_key) - self.weighed) * (ENTRY_BYTES + _size_of(self.sought))
            self.arena.charge(size)
            self.charged += size
            self.weighed = len(self.by_key)

    def find(self, key: int) -> int:
        self.sought = self.key_of()
        return self.by_key.get(self.sought, NONE)

    def add(self, node: int) -> None:
        self.by_key[self.sought] = node


class KeyedPath(KeyedTable):
    """Depth-first tree search: as CurrentPath, only the keys on the path, in their order."""

    def __init__(self, nodes: Nodes, key_of: Key) -> None:
        super().__init__(nodes, key_of)
        self.by_node: list[Hashable] = []

    def add(self, node: int) -> None:
        self.by_node[node:] = [self.sought]

    def enter(self, node: int, key: int) -> None:
        self.drop_finished(node)
        while len(self.by_key) > self.nodes.depth[node]:
            self.by_key.popitem()
        self.by_key[self.by_node[node]] = node


def _size_of(key: object) -> int:
    """Roughly: a set's members, such as squares, are taken to be shared with other keys."""
    size = getsizeof(key)
    if isinstance(key, tuple):
        for part in key:
            size += _size_of(part)
    return size
