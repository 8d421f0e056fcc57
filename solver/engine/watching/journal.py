"""The first part of the search tree, with the successors that the search itself threw away."""

from sokoscope.solver.engine.codes import INFINITE, NEW, NONE, PRUNED
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.textbook.loop import BestFirstLoop


class Journal:
    """An entry's index is its node's id. Recording stops when it is full."""

    def __init__(self, capacity: int) -> None:
        self.arena = Arena()
        self.count = 0
        self.capacity = capacity
        self.parent = self.arena.ints(capacity)
        self.step = self.arena.ints(capacity)
        self.expanded_at = self.arena.ints(capacity)
        self.g = self.arena.ints(capacity)
        self.h = self.arena.ints(capacity)
        self.depth = self.arena.ints(capacity)
        self.entered = self.arena.shorts(capacity)
        self.direction = self.arena.flags(capacity)
        self.verdict = self.arena.flags(capacity)
        self.dropped_by = self.arena.ints(capacity)

    def add_start(self, search: BestFirstLoop) -> None:
        if self.count < self.capacity:
            self._add(search, NONE, NEW, 0, search.h, 0)

    def add_successors(self, search: BestFirstLoop) -> None:
        if search.node_id >= self.count:
            return
        self.expanded_at[search.node_id] = min(search.expanded, INFINITE)
        for move in range(min(search.successor_count, self.capacity - self.count)):
            verdict = search.verdicts[move]
            g = search.g + search.moves.cost[move]
            h = INFINITE if verdict >= PRUNED else search.estimates[move]
            self.entered[self.count] = search.moves.entered[move]
            self.direction[self.count] = search.moves.direction[move]
            self._add(search, search.node_id, verdict, g, h, search.depth + 1)

    def add_drop(self, node_id: int, newest_id: int) -> None:
        """A drop is dated by the newest node at the time, so it has its place among the entries."""
        if newest_id < self.capacity:
            self.dropped_by[node_id] = newest_id

    def _add(
        self, search: BestFirstLoop, parent: int, verdict: int, g: int, h: int, depth: int
    ) -> None:
        index = self.count
        self.count += 1
        self.parent[index] = parent
        self.step[index] = search.expanded
        self.verdict[index] = verdict
        self.g[index] = g
        self.h[index] = h
        self.depth[index] = depth

    def entries(self, first: int, end: int) -> list[tuple[int, int, int, int, int, int]]:
        """(parent, step, verdict, g, packed h, depth) for the ids from `first` up to `end`."""
        return [
            (self.parent[n], self.step[n], self.verdict[n], self.g[n], self.h[n], self.depth[n])
            for n in range(self.count)[first:end]
        ]

    def drops(self, first: int, end: int) -> list[tuple[int, int]]:
        """(id, the newest id at the time) for the drops dated from `first` up to `end`."""
        since, until, dates = max(first, 1), end, self.dropped_by
        return [(n, dates[n]) for n in range(self.count) if since <= dates[n] < until]

    def scores(self, node_id: int) -> tuple[int, int, int]:
        """(g, packed h, the step that expanded it or 0)."""
        return self.g[node_id], self.h[node_id], self.expanded_at[node_id]

    def path(self, node_id: int) -> list[tuple[int, int, int]]:
        """As `Nodes.path`."""
        path = []
        while node_id != NONE:
            path.append((node_id, self.entered[node_id], self.direction[node_id]))
            node_id = self.parent[node_id]
        return path[::-1]
