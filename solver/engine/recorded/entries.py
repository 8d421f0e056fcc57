"""The lines of a trace that hold a position, in columns. An entry is its row number."""

from sokoscope.solver.engine.codes import INFINITE, NEW, NONE
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.recorded.codes import ABSENT, ENDLESS, UNIT


class Entries:
    """Several lines may tell of one node, as when it is new and then expanded. The first is its
    origin, and nodes are numbered in the order of their origins.
    """

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.count = self.capacity = self.nodes = self.steps = self.step_capacity = 0
        self.long_count = self.long_capacity = 0
        # What the line says. Its values are packed.
        self.number = self.arena.ints(0)  # in the file
        self.step = self.arena.ints(0)
        self.word = self.arena.flags(0)
        self.spot = self.arena.ints(0)
        self.g = self.arena.ints(0)
        self.h = self.arena.ints(0)
        self.f = self.arena.ints(0)
        self.why = self.arena.shorts(0)  # 0 is none
        # How its position was reached.
        self.origin = self.arena.ints(0)
        self.parent = self.arena.ints(0)  # the entry that expanded it
        self.twin = self.arena.ints(0)
        self.entered = self.arena.shorts(0)
        self.direction = self.arena.flags(0)
        self.rooted = self.arena.flags(0)
        self.depth = self.arena.ints(0)
        self.cost = self.arena.ints(0)  # g if it is given, or else that of the path
        # For an origin, what became of its node.
        self.verdict = self.arena.flags(0)
        self.sequel = self.arena.ints(0)  # the latest line about it
        self.joins = self.arena.ints(0)  # the step that it is a successor in
        self.leaves = self.arena.ints(0)  # the first step at which it is not in the frontier
        # By node.
        self.origins = self.arena.ints(0)
        # By step. Step 0 has the start.
        self.expansions = self.arena.ints(0)
        self.last = self.arena.ints(0)  # the last entry that bears on it
        self.long_values = self.arena.longs(0)

    def reserve(self) -> None:
        """Make room for one line."""
        arena = self.arena
        if self.count >= self.capacity:
            self._resize(64 + self.count + self.count // 4)
        if self.steps + 1 >= self.step_capacity:
            capacity = 64 + self.steps + self.steps // 4
            self.expansions = arena.resize_ints(self.expansions, capacity)
            self.last = arena.resize_ints(self.last, capacity)
            self.step_capacity = capacity
        if self.long_count + 3 > self.long_capacity:
            capacity = 64 + self.long_count + self.long_count // 4
            self.long_values = arena.resize_longs(self.long_values, capacity)
            self.long_capacity = capacity

    def add(self, word: int, spot: int) -> int:
        """An entry with no values, which nothing leads to."""
        entry = self.count
        self.count += 1
        self.word[entry] = word
        self.spot[entry] = spot
        self.step[entry] = self.joins[entry] = self.leaves[entry] = self.steps
        self.origin[entry] = self.sequel[entry] = entry
        self.verdict[entry] = NEW
        self.g[entry] = self.h[entry] = self.f[entry] = NONE
        self.parent[entry] = self.twin[entry] = NONE
        self.number[entry] = self.why[entry] = self.depth[entry] = self.cost[entry] = 0
        self.entered[entry] = self.direction[entry] = self.rooted[entry] = 0
        self.last[self.steps] = entry
        return entry

    def add_node(self, entry: int) -> None:
        self.origins[self.nodes] = entry
        self.nodes += 1
        if self.joins[entry] <= self.steps:
            self.last[self.joins[entry]] = entry

    def nodes_before(self, entry: int) -> int:
        """For an origin, that is the number of its node."""
        low, high = 0, self.nodes
        while low < high:
            middle = (low + high) // 2
            if self.origins[middle] < entry:
                low = middle + 1
            else:
                high = middle
        return low

    def pack(self, value: int) -> int:
        """A small whole number stands for itself, and any other is kept apart, below NONE."""
        if value == ABSENT:
            return NONE
        if value >= 0 and value % UNIT == 0 and value // UNIT < INFINITE:
            return value // UNIT
        self.long_values[self.long_count] = value
        self.long_count += 1
        return -self.long_count - 1

    def unpack(self, packed: int) -> int:
        if packed == NONE:
            return ABSENT
        return packed * UNIT if packed >= 0 else self.long_values[-packed - 2]

    def _resize(self, capacity: int) -> None:
        arena = self.arena
        self.number = arena.resize_ints(self.number, capacity)
        self.step = arena.resize_ints(self.step, capacity)
        self.word = arena.resize_flags(self.word, capacity)
        self.spot = arena.resize_ints(self.spot, capacity)
        self.g = arena.resize_ints(self.g, capacity)
        self.h = arena.resize_ints(self.h, capacity)
        self.f = arena.resize_ints(self.f, capacity)
        self.why = arena.resize_shorts(self.why, capacity)
        self.origin = arena.resize_ints(self.origin, capacity)
        self.parent = arena.resize_ints(self.parent, capacity)
        self.twin = arena.resize_ints(self.twin, capacity)
        self.entered = arena.resize_shorts(self.entered, capacity)
        self.direction = arena.resize_flags(self.direction, capacity)
        self.rooted = arena.resize_flags(self.rooted, capacity)
        self.depth = arena.resize_ints(self.depth, capacity)
        self.cost = arena.resize_ints(self.cost, capacity)
        self.verdict = arena.resize_flags(self.verdict, capacity)
        self.sequel = arena.resize_ints(self.sequel, capacity)
        self.joins = arena.resize_ints(self.joins, capacity)
        self.leaves = arena.resize_ints(self.leaves, capacity)
        self.origins = arena.resize_ints(self.origins, capacity)
        self.capacity = capacity


def as_number(value: int) -> float | None:
    """From millionths. A whole number is an int."""
    if value == ABSENT:
        return None
    if value >= ENDLESS or value <= -ENDLESS:
        return float("inf" if value > 0 else "-inf")
    if value % UNIT:
        return float(value) / UNIT
    return value // UNIT
