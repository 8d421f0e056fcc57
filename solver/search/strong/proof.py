"""Proves the fewest pushes, by a forward and a backward A* that take turns."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import EXHAUSTED, INFINITE, NONE, SEARCHING, SOLVED
from sokoscope.solver.engine.optimal.box_states import BoxStates
from sokoscope.solver.engine.optimal.loop import LazyAStar
from sokoscope.solver.search.strong.member import Expansion, Pushes, Tally

SWITCHES = (
    "forward",
    "backward",
    "meeting",
    "frozen-walls",
    "patterns",
    "penalties",
    "mirrors",
    "pi-corrals",
    "tunnels",
    "fill-order",
    "box-changes",
)
TURN = 1 << 17
LONGEST_SILENCE = 1 << 21
LONGEST_LAG = 8


class Proof:
    """A Member. `without` may name any of SWITCHES; other names are ignored.

    While it builds a table, `run` may return with nothing expanded, so that no call takes long.
    Once a limit has interrupted it, it can be read but must not be run again.
    With a `final_player`, it looks only for solutions that leave the player able to walk there.
    """

    def __init__(self, board: Board, without: frozenset[str], final_player: int = NONE) -> None:
        self._board = board
        self._without = without
        self._box_states: BoxStates | None = None
        self._searches: list[LazyAStar] = []
        self._ways = [way for way in ("forward", "backward") if way not in without] or ["forward"]
        self._final_player = final_player
        if final_player != NONE:
            self._ways = ["backward"]
        self._charges = [0] * len(self._ways)
        self._side = self._turn_left = 0
        self._shown: LazyAStar | None = None
        self._upper = INFINITE
        self._pushes: Pushes | None = None
        self._meeting: tuple[list[int], int] | None = None

    @property
    def lower_bound(self) -> int:
        """No solution has fewer pushes. INFINITE if there is none at all."""
        return min(max((search.lower_bound for search in self._searches), default=0), self._upper)

    @property
    def status(self) -> int:
        if self.lower_bound < self._upper:
            return SEARCHING
        return EXHAUSTED if self._upper == INFINITE else SOLVED

    @property
    def expanded(self) -> int:
        return sum(search.expanded for search in self._searches)

    @property
    def tally(self) -> Tally:
        counts = [(s.new, s.cheaper, s.duplicates, s.dead, s.too_long) for s in self._searches]
        judged = Tally(*map(sum, zip(*counts, strict=True)))
        return judged.out_of(sum(search.generated for search in self._searches))

    @property
    def backward(self) -> bool:
        return self._shown is not None and self._shown.backward

    @property
    def frontiers(self) -> tuple[int, int]:
        waiting = {search.backward: search.waiting() for search in self._searches}
        return waiting.get(False, 0), waiting.get(True, 0)

    def pushes(self) -> Pushes | None:
        """The shortest solution so far, or None if it has none shorter than one offered.

        Once the status is SOLVED, no solution is shorter.
        """
        return self._pushes

    def offer(self, pushes_count: int) -> None:
        """Another search has found a solution of this length."""
        if pushes_count <= self._upper:
            self._upper, self._pushes = pushes_count, None

    def run(self, budget: int, until_work: int) -> None:
        deadline, last = self._board.deadline, self.expanded + budget
        progress = deadline.work
        while self.status == SEARCHING and (expanded := self.expanded) < last:
            self._advance(last - expanded, until_work)
            if self.expanded > expanded:
                progress = deadline.work
            if deadline.work >= min(until_work, progress + LONGEST_SILENCE):
                return

    def _advance(self, budget: int, until_work: int) -> None:
        deadline = self._board.deadline
        if self._turn_left <= 0:
            self._side, self._turn_left = self._charges.index(min(self._charges)), TURN
            self._charges[self._side] += self._price_of_turn()
        if self._side == len(self._searches):
            self._start_search()
            return
        search, before = self._searches[self._side], deadline.work
        search.upper_bound, expanded = self._upper, search.expanded
        try:
            search.run(budget, min(until_work, before + self._turn_left))
        finally:
            self._turn_left -= deadline.work - before
            if search.expanded > expanded:
                self._shown = search
            if search.upper_bound < self._upper:
                self._keep_solution(search)

    def _price_of_turn(self) -> int:
        """Either search can finish the proof alone, so one that lags gets less time."""
        if self._side == len(self._searches):
            return 1
        return 1 + min(self.lower_bound - self._searches[self._side].lower_bound, LONGEST_LAG)

    def _start_search(self) -> None:
        self._box_states = self._box_states or BoxStates(self._board)
        backward = self._ways[len(self._searches)] == "backward"
        self._searches.append(LazyAStar(self._box_states, backward, self._without))
        if self._final_player != NONE:
            self._searches[0].root_players = [self._final_player]
        if len(self._searches) == 2 and "meeting" not in self._without:
            self._searches[0].meet(self._searches[1])
            self._searches[1].meet(self._searches[0])

    def _keep_solution(self, finder: LazyAStar) -> None:
        assert finder.ends is not None
        own, other = finder.ends
        lines = [search.pushes_to(own if search is finder else other) for search in self._searches]
        self._pushes = [push for line in lines for push in line]
        self._upper = len(self._pushes)
        self._meeting = None if other == NONE else finder.position_of(own)

    def moment(self) -> Expansion:
        return self._moment(self._shown)

    def other_moment(self) -> Expansion | None:
        """The latest expansion of the search that did not move last."""
        others = (
            search for search in self._searches if search is not self._shown and search.expanded
        )
        return next(map(self._moment, others), None)

    def meeting(self) -> tuple[list[int], int] | None:
        """The boxes and the player where the halves of the best solution join, if it has two."""
        return self._meeting if self._pushes else None

    def _moment(self, search: LazyAStar | None) -> Expansion:
        board = self._board
        boxes, player, g, h, moves = (
            search.describe()
            if search is not None
            else (board.start_boxes, board.start_player, 0, self.lower_bound, [])
        )
        return Expansion(
            boxes=boxes,
            player=player,
            depth=g,
            backward=search is not None and search.backward,
            g=g,
            h=h if h < INFINITE else None,
            moves=[(source, target, "") for source, target in moves],
        )
