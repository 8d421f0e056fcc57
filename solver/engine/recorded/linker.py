"""Makes a search tree of the lines of a trace, one line at a time. It judges none of them."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import CHEAPER, DUPLICATE, INFINITE, NEW, NONE, Array
from sokoscope.solver.engine.recorded.codes import ABSENT, EXPAND, GENERATED, START, UNIT
from sokoscope.solver.engine.recorded.entries import Entries
from sokoscope.solver.engine.recorded.marks import WaitingLines
from sokoscope.solver.engine.recorded.parents import Parents
from sokoscope.solver.engine.recorded.places import Places
from sokoscope.solver.engine.recorded.record import PositionRecord

MOST_COMPARED = 64
"""How many waiting nodes with one position are looked at for the one with the right g."""
MOST_GOALS = 1000


class Linker:
    def __init__(self, board: Board, walled_off: list[int]) -> None:
        self.places = Places(board, walled_off)
        self.entries = Entries(board.arena)
        self.parents = Parents(self.places, self.entries)
        self.waiting = WaitingLines(board.arena)
        self.start = PositionRecord(board.arena)
        self.start.hold(
            [divmod(at, board.stride) for at in (board.start_player, *board.start_boxes)]
        )
        self.line = self.start
        self.counts_moves = False
        self.rounds: list[int] = []  # the entry that starts each
        self.goals: list[int] = []  # the first origins that have every box on a goal
        # What the lines so far have shown of the program.
        self.lists_successors = self.informed = self.tells_squares_apart = False
        self.depth_first = True
        self._start_round()

    def restart(self) -> None:
        """Forget what was seen."""
        entries = self.entries
        self._enter(self.start)  # which may run out of memory, so it comes first
        for entry in range(self.parents.round_start, entries.count):
            self._leave_frontier(entry, entries.steps + 1)
        self._start_round()

    def drop(self, node: int) -> bool:
        """At the latest step, it leaves the frontier unexpanded. False if it is not there."""
        entries = self.entries
        if not 0 <= node < entries.nodes or entries.leaves[entries.origins[node]] != INFINITE:
            return False
        self._leave_frontier(entries.origins[node], entries.steps)
        return True

    def round_has_begun(self) -> bool:
        return self.entries.expansions[self.entries.steps] > self.parents.round_start

    def add(self, line: PositionRecord) -> None:
        spot = self._enter(line)
        if line.h != ABSENT:
            self.informed = True
        if line.word == EXPAND:
            self._add_expansion(spot)
        else:
            self._add_successor(spot)

    def follows(self, line: PositionRecord) -> bool:
        """Whether the position is the start, or a move from an expanded one."""
        spot = self._enter(line)
        return spot >= 0 and (self._is_start(spot) or self.parents.find(spot, False) != NONE)

    def holder_of(self, line: PositionRecord) -> int:
        """The origin of the node that has this state in the last round, or NONE."""
        spot = self._enter(line)
        return (
            NONE if spot < 0 else self._holder(self.parents.states.holder, self.places.state[spot])
        )

    def _enter(self, line: PositionRecord) -> int:
        self.line = line
        self.places.reserve(line.count)
        self.entries.reserve()
        self.parents.spots.reserve(self.places.capacity)
        self.parents.states.reserve(self.places.capacity)
        self.waiting.reserve(self.places.capacity, self.entries.capacity)
        return self.places.enter(line.cells, line.count)

    def _start_round(self) -> None:
        entries = self.entries
        entry = entries.add(START, self._enter(self.start))
        if entry == 0:
            entries.expansions[0] = entry
        else:
            entries.joins[entry] = entries.steps + 1
        entries.rooted[entry] = True
        self.parents.round_start = entry
        self.rounds.append(entry)
        entries.add_node(entry)
        self._keep(entry)

    def _add_expansion(self, spot: int) -> None:
        entries, parents = self.entries, self.parents
        origin = NONE if spot < 0 else self._waiting_node(spot)
        parent = NONE
        if origin == NONE and spot >= 0 and not self._starts_over(spot):
            parent = parents.find(spot, False)
        previous = entries.expansions[entries.steps]
        entries.steps += 1
        entry = entries.expansions[entries.steps] = self._write(spot)
        if origin == NONE:
            origin = entry
            self._link(entry, parent)
            entries.add_node(entry)
            if spot >= 0:
                self._keep(entry)
        else:
            self._continue(entry, origin)
        self._leave_frontier(origin, entries.steps)
        if spot >= 0:
            parents.spots.expand(spot, entry, parents.round_start)
            parents.states.expand(self.places.state[spot], entry, parents.round_start)
            parents.spots.holder[spot] = parents.states.holder[self.places.state[spot]] = origin
        if self.depth_first:
            while previous > entries.parent[entry]:
                previous = entries.parent[previous]
            self.depth_first = previous == entries.parent[entry]

    def _add_successor(self, spot: int) -> None:
        entries, word = self.entries, self.line.word
        if word <= CHEAPER:
            self.lists_successors = True
        parent = NONE if spot < 0 else self.parents.find(spot, True)
        origin = self._told_before(spot, parent)
        entry = self._write(spot)
        if origin == NONE:
            self._link(entry, parent)
            entries.add_node(entry)
            self._judge(entry, entry)
        else:
            self._continue(entry, origin)
            if entries.word[origin] == GENERATED:
                self._judge(origin, entry)

    def _write(self, spot: int) -> int:
        entries, line = self.entries, self.line
        entry = entries.add(line.word, spot)
        entries.number[entry] = line.number
        entries.g[entry] = entries.pack(line.g)
        entries.h[entry] = entries.pack(line.h)
        entries.f[entry] = entries.pack(line.f)
        entries.why[entry] = line.why
        return entry

    def _link(self, entry: int, parent: int) -> None:
        """By the move that `places` holds."""
        entries, places, spot = self.entries, self.places, self.entries.spot[entry]
        cost = 0
        if parent == NONE:
            entries.rooted[entry] = entries.word[entry] == EXPAND and self._is_start(spot)
        else:
            entries.parent[entry] = parent
            entries.joins[entry] = entries.leaves[entry] = entries.step[parent]
            entries.entered[entry] = places.entered
            entries.direction[entry] = places.direction
            entries.rooted[entry] = entries.rooted[parent]
            entries.depth[entry] = entries.depth[parent] + 1
            cost = entries.cost[parent]
            if self.counts_moves and self.line.g == ABSENT:
                cost += places.moves_from(entries.spot[parent])
            elif places.state[entries.spot[parent]] != places.state[spot]:
                cost += 1
        self._set_cost(entry, cost)

    def _continue(self, entry: int, origin: int) -> None:
        """The line tells more of a node that is known."""
        entries = self.entries
        entries.origin[entry] = origin
        if entries.word[entries.sequel[origin]] != EXPAND:
            entries.sequel[origin] = entry
        entries.parent[entry] = entries.parent[origin]
        entries.entered[entry] = entries.entered[origin]
        entries.direction[entry] = entries.direction[origin]
        entries.rooted[entry] = entries.rooted[origin]
        entries.depth[entry] = entries.depth[origin]
        self._set_cost(entry, entries.cost[origin])

    def _set_cost(self, entry: int, otherwise: int) -> None:
        g = self.line.g
        self.entries.cost[entry] = min(g // UNIT if g >= 0 else otherwise, INFINITE)

    def _judge(self, origin: int, entry: int) -> None:
        """Give the node the verdict of this line or, if it has none, the likely one."""
        entries = self.entries
        twin = self._twin(entries.spot[entry])
        verdict = entries.word[entry]
        if verdict == GENERATED:
            verdict = NEW if twin == NONE else DUPLICATE
        elif verdict == NEW and twin not in (NONE, origin):
            self.tells_squares_apart |= entries.spot[twin] != entries.spot[entry]
        if verdict in (CHEAPER, DUPLICATE):
            entries.twin[entry] = twin
            entries.twin[origin] = NONE if twin == origin else twin
        entries.verdict[origin] = verdict
        entries.why[origin] = entries.why[entry]
        if verdict >= DUPLICATE:
            self._leave_frontier(origin, entries.steps)
        elif twin != origin and entries.spot[origin] >= 0 and entries.leaves[origin] != INFINITE:
            if verdict == CHEAPER and twin != NONE:
                self._leave_frontier(twin, entries.steps)
            self._keep(origin)

    def _twin(self, spot: int) -> int:
        if spot < 0:
            return NONE
        twin = self._holder(self.parents.spots.holder, spot) if self.tells_squares_apart else NONE
        if twin == NONE:
            return self._holder(self.parents.states.holder, self.places.state[spot])
        return twin

    def _holder(self, holders: Array, place: int) -> int:
        return holders[place] if holders[place] >= self.parents.round_start else NONE

    def _keep(self, origin: int) -> None:
        """It joins the frontier. Its position is the one here."""
        entries, spot = self.entries, self.entries.spot[origin]
        entries.leaves[origin] = INFINITE
        self.waiting.add(spot, origin)
        self.parents.spots.holder[spot] = origin
        self.parents.states.holder[self.places.state[spot]] = origin
        if self.places.is_goal() and entries.rooted[origin] and len(self.goals) < MOST_GOALS:
            self.goals.append(origin)

    def _leave_frontier(self, origin: int, step: int) -> None:
        if self.entries.leaves[origin] == INFINITE:
            self.entries.leaves[origin] = step
            self.waiting.remove(self.entries.spot[origin], origin)

    def _waiting_node(self, spot: int) -> int:
        """The origin of the node that an expansion takes from the frontier, or NONE.

        A tree search may have several with the position. Unless the line names one, it is the
        oldest with the line's g, or the newest if the search has gone depth first so far.
        """
        entries, waiting, line = self.entries, self.waiting, self.line
        if 0 <= line.node < entries.nodes:
            origin = entries.origins[line.node]
            if entries.spot[origin] == spot and entries.leaves[origin] == INFINITE:
                return origin
        first = origin = waiting.newest[spot] if self.depth_first else waiting.oldest[spot]
        for _ in range(MOST_COMPARED):
            if origin == NONE:
                break
            if line.g == ABSENT or entries.cost[origin] == line.g // UNIT:
                return origin
            origin = waiting.older[origin] if self.depth_first else waiting.newer[origin]
        if first != NONE or self.parents.walks:
            return first
        origin = self._holder(self.parents.states.holder, self.places.state[spot])
        return origin if origin != NONE and entries.leaves[origin] == INFINITE else NONE

    def _told_before(self, spot: int, parent: int) -> int:
        """The origin of the node that a successor's line repeats, or NONE.

        That is the start, as it first joins the frontier, or one that was only `generated`.
        """
        entries, state = self.entries, self.places.state
        if parent == NONE:
            is_first = self._is_start(spot) and not self.round_has_begun()
            return self.parents.round_start if is_first else NONE
        entry = parent + 1
        while entry < entries.count and entries.word[entry] != EXPAND:
            if entry > parent + 4 * self.places.width or self.line.word == GENERATED:
                break
            untold = entries.word[entry] == GENERATED and entries.parent[entry] == parent
            if untold and state[entries.spot[entry]] == state[spot]:
                return entry
            entry += 1
        return NONE

    def _starts_over(self, spot: int) -> bool:
        """Whether this begins an iteration that no `restart` announced."""
        return self._is_start(spot) and (self.line.g == 0 or self.lists_successors)

    def _is_start(self, spot: int) -> bool:
        return spot >= 0 and self.places.state[spot] == 0
