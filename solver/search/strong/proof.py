"""Proves the fewest pushes, by a forward and a backward A* that take turns."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import (
    EXHAUSTED,
    INFINITE,
    NONE,
    SEARCHING,
    SOLVED,
    OutOfMemoryError,
    OutOfTimeError,
)
from sokoscope.solver.engine.optimal.front import Front
from sokoscope.solver.engine.optimal.stances import Stances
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
    Once a limit has interrupted it, it can be read but not resumed.
    """

    def __init__(self, board: Board, without: frozenset[str]) -> None:
        self._board = board
        self._without = without
        self._stances: Stances | None = None
        self._fronts: list[Front] = []
        self._ways = [way for way in ("forward", "backward") if way not in without] or ["forward"]
        self._charges = [0] * len(self._ways)
        self._side = self._turn_left = 0
        self._shown: Front | None = None
        self._upper = INFINITE
        self._pushes: Pushes | None = None
        self._meeting: tuple[list[int], int] | None = None
        self._interruption: type[Exception] | None = None

    @property
    def lower_bound(self) -> int:
        """No solution has fewer pushes. INFINITE if there is none at all."""
        return min(max((front.bound for front in self._fronts), default=0), self._upper)

    @property
    def status(self) -> int:
        if self.lower_bound < self._upper:
            return SEARCHING
        return EXHAUSTED if self._upper == INFINITE else SOLVED

    @property
    def expanded(self) -> int:
        return sum(front.expanded for front in self._fronts)

    @property
    def tally(self) -> Tally:
        counts = [(f.new, f.cheaper, f.duplicates, f.dead, f.too_long) for f in self._fronts]
        judged = Tally(*map(sum, zip(*counts, strict=True)))
        return judged.out_of(sum(front.generated for front in self._fronts))

    @property
    def backward(self) -> bool:
        return self._shown is not None and self._shown.backward

    @property
    def frontiers(self) -> tuple[int, int]:
        waiting = {front.backward: front.waiting() for front in self._fronts}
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
        if self._interruption is not None:
            raise self._interruption
        deadline, last = self._board.deadline, self.expanded + budget
        progress = deadline.work
        try:
            while self.status == SEARCHING and (expanded := self.expanded) < last:
                self._advance(last - expanded, until_work)
                if self.expanded > expanded:
                    progress = deadline.work
                if deadline.work >= min(until_work, progress + LONGEST_SILENCE):
                    return
        except (OutOfMemoryError, OutOfTimeError) as error:
            self._interruption = type(error)  # a node may be half expanded
            raise

    def _advance(self, budget: int, until_work: int) -> None:
        deadline = self._board.deadline
        if self._turn_left <= 0:
            self._side, self._turn_left = self._charges.index(min(self._charges)), TURN
            self._charges[self._side] += self._price_of_turn()
        if self._side == len(self._fronts):
            self._open_front()
            return
        front, before = self._fronts[self._side], deadline.work
        front.upper, expanded = self._upper, front.expanded
        try:
            front.run(budget, min(until_work, before + self._turn_left))
        finally:
            self._turn_left -= deadline.work - before
            if front.expanded > expanded:
                self._shown = front
            if front.upper < self._upper:
                self._keep_solution(front)

    def _price_of_turn(self) -> int:
        """Either front can finish the proof alone, so one that lags gets less time."""
        if self._side == len(self._fronts):
            return 1
        return 1 + min(self.lower_bound - self._fronts[self._side].bound, LONGEST_LAG)

    def _open_front(self) -> None:
        self._stances = self._stances or Stances(self._board)
        backward = self._ways[len(self._fronts)] == "backward"
        self._fronts.append(Front(self._stances, backward, self._without))
        if len(self._fronts) == 2 and "meeting" not in self._without:
            self._fronts[0].meet(self._fronts[1])
            self._fronts[1].meet(self._fronts[0])

    def _keep_solution(self, finder: Front) -> None:
        assert finder.ends is not None
        own, other = finder.ends
        lines = [front.line(own if front is finder else other) for front in self._fronts]
        self._pushes = [push for line in lines for push in line]
        self._upper = len(self._pushes)
        self._meeting = None if other == NONE else finder.position_of(own)

    def moment(self) -> Expansion:
        return self._moment(self._shown)

    def other_moment(self) -> Expansion | None:
        """The latest expansion of the front that did not move last."""
        others = (front for front in self._fronts if front is not self._shown and front.expanded)
        return next(map(self._moment, others), None)

    def meeting(self) -> tuple[list[int], int] | None:
        """The boxes and the player where the halves of the best solution join, if it has two."""
        return self._meeting if self._pushes else None

    def _moment(self, front: Front | None) -> Expansion:
        board = self._board
        boxes, player, g, h, moves = (
            front.describe()
            if front is not None
            else (board.start_boxes, board.start_player, 0, self.lower_bound, [])
        )
        return Expansion(
            boxes=boxes,
            player=player,
            depth=g,
            backward=front is not None and front.backward,
            g=g,
            h=h if h < INFINITE else None,
            moves=[(source, target, "") for source, target in moves],
        )
