"""Tests each step of a search against a breakpoint, at the engine's speed."""

from sokoscope.solver.engine.codes import CHEAPER, EXPANDED, NONE, PRUNED
from sokoscope.solver.engine.recorded.census import Census
from sokoscope.solver.engine.recorded.codes import EXPAND, START
from sokoscope.solver.engine.textbook.loop import BestFirstLoop, Observer
from sokoscope.solver.search.inspect.debugging.ancestors import Ancestors

KINDS = ("box", "rule", "f", "depth", "reopened", "position")
AT_BOX, AT_RULE, AT_F, AT_DEPTH, AT_REOPENED, AT_POSITION = range(6)


class Tripwire(Observer):
    """`hit` is the id of the node or successor that met the breakpoint, and NONE until one does.

    For a live search it is the observer, and passes all on to the `recorder`. A trace it scans.
    """

    def __init__(self, kind: str, square: int, value: float, position: Ancestors | None) -> None:
        self.kind = KINDS.index(kind)
        self.square = square
        self.value = value
        if position:
            self.position = position
        self.rules: set[int] = set()  # by the search's own numbers
        self.recorder = Observer()
        self.hit = NONE

    def started(self, search: BestFirstLoop) -> None:
        self.recorder.started(search)

    def dropped(self, search: BestFirstLoop, node: int) -> None:
        self.recorder.dropped(search, node)

    def expanded(self, search: BestFirstLoop) -> bool:
        self.recorder.expanded(search)
        if self.kind in (AT_F, AT_DEPTH):
            if (search.f if self.kind == AT_F else search.depth) > self.value:
                self.hit = search.node_id
            return self.hit != NONE
        for move in range(search.successor_count):
            if self._move_meets(search, move):
                self.hit = search.next_id - search.successor_count + move
                return True
        return False

    def _move_meets(self, search: BestFirstLoop, move: int) -> bool:
        moves, verdict = search.moves, search.verdicts[move]
        if self.kind == AT_BOX:
            target = moves.entered[move] + search.board.step[moves.direction[move]]
            return moves.box[move] != NONE and target == self.square
        if self.kind == AT_RULE:
            return verdict >= PRUNED and verdict - PRUNED in self.rules
        if self.kind == AT_POSITION:
            return self.position.find_successor(search, move) == 0
        if verdict != CHEAPER:
            return False
        return search.nodes.stage[search.nodes.find(search.twin_ids[move])] == EXPANDED

    def scan(self, census: Census, since: int, step: int) -> int:
        """The first step after `since` that meets it, or NONE, by the lines from `step` on.

        While a trace grows, a later line may tell of an earlier step's successor.
        """
        entries, found = census.entries, NONE
        if self.kind in (AT_F, AT_DEPTH):
            for later in range(step + 1, entries.steps + 1):
                if self._expansion_meets(census, entries.expansions[later]):
                    self.hit = census.node(entries.expansions[later])
                    return later
            return NONE
        for node in range(entries.nodes_before(entries.expansions[step]), entries.nodes):
            origin = entries.origins[node]
            joins = entries.joins[origin]
            sooner = joins > since and (found == NONE or joins < found)
            if sooner and self._line_meets(census, origin):
                found, self.hit = joins, node
        return found

    def _expansion_meets(self, census: Census, entry: int) -> bool:
        if self.kind == AT_DEPTH:
            return census.entries.depth[entry] > self.value
        f = census.scores(entry)[3]
        return f is not None and f > self.value

    def _line_meets(self, census: Census, origin: int) -> bool:
        entries, places = census.entries, census.places
        spot, parent = entries.spot[origin], entries.parent[origin]
        if self.kind == AT_RULE:
            return entries.verdict[origin] == PRUNED and entries.why[origin] in self.rules
        if self.kind == AT_REOPENED:
            twin = entries.twin[origin]
            if entries.verdict[origin] != CHEAPER or twin == NONE:
                return False
            sequel = entries.sequel[twin]
            return entries.word[sequel] == EXPAND and sequel < origin
        if spot < 0 or entries.word[origin] == START:
            return False
        if self.kind == AT_POSITION:
            return self.position.find(places.boxes, spot * places.width, places.player[spot]) == 0
        if parent == NONE or places.state[spot] == places.state[entries.spot[parent]]:
            return False
        return entries.entered[origin] + places.board.step[entries.direction[origin]] == self.square
