"""What a recorded search looked like at any step, in the engine's own numbering.

Nothing is kept from step to step, so seeking costs nothing and a growing trace outdates nothing.
An answer takes one pass over the entries up to the step.
"""

from sokoscope.solver.engine.codes import CHEAPER, INFINITE, NONE, PRUNED, Array
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.recorded.codes import ABSENT, ENDLESS, EXPAND, START, UNIT
from sokoscope.solver.engine.recorded.entries import as_number
from sokoscope.solver.engine.recorded.linker import Linker
from sokoscope.solver.engine.watching.histogram import Histogram

BINS = 128

Number = float | None


class Census:
    """Its callers give only entries, nodes and steps that exist."""

    def __init__(self, linker: Linker) -> None:
        self.linker = linker
        self.entries = self.linker.entries
        self.places = self.linker.places

    def brief(self, entry: int) -> tuple[int, int, int | None, int | None, Number]:
        """(word, step, state, parent, h)."""
        entries = self.entries
        spot, parent = entries.spot[entry], entries.parent[entry]
        state = None if spot < 0 else self.places.state[spot]
        h = as_number(entries.unpack(entries.h[entry]))
        return entries.word[entry], entries.step[entry], state, None if parent < 0 else parent, h

    def rest(self, entry: int) -> tuple[int, int | None, bool, int | None, Number, Number, int]:
        """(line number, spot, rooted, twin, g, f, why)."""
        entries = self.entries
        spot, twin = entries.spot[entry], entries.twin[entry]
        return (
            entries.number[entry],
            None if spot < 0 else spot,
            entries.rooted[entry] > 0,
            None if twin < 0 else twin,
            as_number(entries.unpack(entries.g[entry])),
            as_number(entries.unpack(entries.f[entry])),
            entries.why[entry],
        )

    def cells(self, entry: int) -> list[tuple[int, int]]:
        return self.places.cells_of(self.entries.spot[entry])

    def node(self, entry: int) -> int:
        return self.entries.nodes_before(self.entries.origin[entry])

    def origin(self, node: int) -> int:
        return self.entries.origins[node]

    def expansion(self, step: int) -> int:
        return self.entries.expansions[step]

    def scores(self, entry: int) -> tuple[int, int, Number, Number]:
        """(depth, g, h, f), with what other lines say of the node where this one is silent."""
        entries = self.entries
        h, f = as_number(self._h(entry)), as_number(self._f(entry))
        return entries.depth[entry], entries.cost[entry], h, f

    def fate(self, origin: int) -> tuple[int, int, int, int, int]:
        """(verdict, why, the steps at which it joins and leaves the frontier, and is expanded)."""
        entries = self.entries
        sequel = entries.sequel[origin]
        expanded_at = entries.step[sequel] if entries.word[sequel] == EXPAND else 0
        joins, leaves = entries.joins[origin], entries.leaves[origin]
        return entries.verdict[origin], entries.why[origin], joins, leaves, expanded_at

    def move(self, entry: int) -> tuple[int, int, bool]:
        """(square entered, direction, pushed) for an entry that has a parent."""
        entries, state = self.entries, self.places.state
        pushed = state[entries.spot[entry]] != state[entries.spot[entries.parent[entry]]]
        return entries.entered[entry], entries.direction[entry], pushed

    def path(self, entry: int) -> list[tuple[int, int, int]]:
        """As `Nodes.path`, but with entries for ids."""
        entries, path = self.entries, []
        while entry != NONE:
            path.append((entry, entries.entered[entry], entries.direction[entry]))
            entry = entries.parent[entry]
        return path[::-1]

    def nodes_by(self, step: int) -> int:
        """How many nodes the lines up to the next step have named."""
        entries = self.entries
        end = entries.expansions[step + 1] if step < entries.steps else entries.count
        nodes = entries.nodes_before(end)
        next_start = nodes > 1 and entries.word[entries.origins[nodes - 1]] == START
        if next_start and entries.joins[entries.origins[nodes - 1]] > step:
            return nodes - 1
        return nodes

    def successors(self, step: int, most: int) -> list[int]:
        entries, found = self.entries, []
        expansion = entries.expansions[step]
        for entry in range(expansion + 1, entries.last[step] + 1):
            if entries.parent[entry] == expansion and entries.origin[entry] == entry:
                found.append(entry)
                if len(found) == most:
                    break
        return found

    def frontier(self, step: int, limit: int) -> list[int]:
        """Origins, in the order of their expansion. Those that never get one come last."""
        entries = self.entries
        found: list[int] = []
        for later in range(step + 1, entries.steps + 1):
            origin = entries.origin[entries.expansions[later]]
            if entries.joins[origin] <= step and len(found) < limit:
                found.append(origin)
        for node in range(self._nodes_bearing_on(step)):
            origin = entries.origins[node]
            waits = entries.joins[origin] <= step < entries.leaves[origin]
            if waits and len(found) < limit and entries.word[entries.sequel[origin]] != EXPAND:
                found.append(origin)
        return found

    def counts(self, step: int, round_start: int, reasons: int) -> tuple[list[int], int, int]:
        """(successors by verdict, frontier, kept in this round).

        Reason N counts as PRUNED + N, and those after the first so many as one more.
        """
        entries, arena = self.entries, Arena()
        tally = arena.ints(PRUNED + reasons + 1)
        waiting = kept = 0
        for node in range(self._nodes_bearing_on(step)):
            origin = entries.origins[node]
            if entries.joins[origin] > step:
                continue
            verdict = entries.verdict[origin]
            if entries.leaves[origin] > step:
                waiting += 1
            if verdict <= CHEAPER and origin >= round_start:
                kept += 1
            if verdict == PRUNED:
                verdict += min(entries.why[origin], reasons)
            if entries.parent[origin] != NONE or entries.word[origin] < EXPAND:
                tally[verdict] += 1
        return [tally[verdict] for verdict in range(PRUNED + reasons + 1)], waiting, kept

    def frontier_sizes(self, step: int, shift: int) -> list[int]:
        """At each multiple of 2**shift, up to the step."""
        entries, arena = self.entries, Arena()
        last = step >> shift
        changes = arena.ints(last + 2)
        for node in range(self._nodes_bearing_on(step)):
            origin = entries.origins[node]
            if entries.leaves[origin] > entries.joins[origin]:
                changes[min(_divided_up(entries.joins[origin], shift), last + 1)] += 1
                changes[min(_divided_up(entries.leaves[origin], shift), last + 1)] -= 1
        for sample in range(last):
            changes[sample + 1] += changes[sample]
        return [changes[sample] for sample in range(last + 1)]

    def next_f(self, step: int) -> int:
        """The first later step with another f than the one before it, or NONE."""
        entries = self.entries
        for later in range(max(step, 1) + 1, entries.steps + 1):
            if self._f(entries.expansions[later]) != self._f(entries.expansions[later - 1]):
                return later
        return NONE

    def next_pruning(self, step: int) -> int:
        entries, found = self.entries, INFINITE
        for node in range(entries.nodes_before(entries.expansions[step]), entries.nodes):
            origin = entries.origins[node]
            if entries.verdict[origin] == PRUNED and entries.joins[origin] > step:
                found = min(found, entries.joins[origin])
        return NONE if found == INFINITE else found

    def by_depth(self, step: int) -> Histogram:
        """Its columns are expanded, generated and kept."""
        entries, counts = self.entries, Histogram(BINS, 4)
        for earlier in range(1, step + 1):
            counts.add(entries.depth[entries.expansions[earlier]], 0, 1)
        for node in range(self._nodes_bearing_on(step)):
            origin = entries.origins[node]
            if entries.joins[origin] <= step and entries.parent[origin] != NONE:
                counts.add(entries.depth[origin] - 1, 1, 1)
                if entries.verdict[origin] <= CHEAPER:
                    counts.add(entries.depth[origin] - 1, 2, 1)
        return counts

    def by_scores(self, step: int) -> tuple[Histogram, Histogram]:
        """Expansions by f, and by g and h."""
        by_f, by_g_and_h = Histogram(BINS, 1), Histogram(BINS // 2, BINS // 2)
        for earlier in range(1, step + 1):
            entry = self.entries.expansions[earlier]
            f, h = self._f(entry), self._h(entry)
            if ABSENT < f < ENDLESS:
                by_f.add(_whole(f), 0, 1)
            if ABSENT < h < ENDLESS:
                by_g_and_h.add(self.entries.cost[entry], _whole(h), 1)
        return by_f, by_g_and_h

    def box_visits(self, step: int) -> list[tuple[int, int]]:
        entries, places, arena = self.entries, self.places, Arena()
        visits = arena.ints(places.board.size)
        for earlier in range(1, step + 1):
            spot = entries.spot[entries.expansions[earlier]]
            if spot >= 0:
                for number in range(places.width):
                    visits[places.boxes[spot * places.width + number]] += 1
        return [(at, visits[at]) for at in range(places.board.size) if visits[at]]

    def _nodes_bearing_on(self, step: int) -> int:
        """No node after these is generated by this step."""
        last = 0
        for earlier in range(step + 1):
            last = max(last, self.entries.last[earlier])
        return self.entries.nodes_before(last + 1)

    def _h(self, entry: int) -> int:
        return self._told(self.entries.h, entry)

    def _f(self, entry: int) -> int:
        """If it is not given, g + h, or g where the program has no h."""
        entries = self.entries
        f = self._told(entries.f, entry)
        if f != ABSENT or entries.verdict[entries.origin[entry]] == PRUNED:
            return f
        h = self._h(entry) if self.linker.informed else 0
        return h if h in (ABSENT, ENDLESS) else entries.cost[entry] * UNIT + h

    def _told(self, column: Array, entry: int) -> int:
        origin = self.entries.origin[entry]
        if column[entry] == NONE:
            entry = origin if column[origin] != NONE else self.entries.sequel[origin]
        return self.entries.unpack(column[entry])


def _divided_up(value: int, shift: int) -> int:
    return ((value - 1) >> shift) + 1


def _whole(value: int) -> int:
    """Rounded down. Compiled, division would round a negative value up."""
    return value // UNIT if value >= 0 else -((UNIT - 1 - value) // UNIT)
