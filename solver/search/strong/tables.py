"""The tables and trails that the macro searches on one level share."""

from functools import cached_property

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import SEARCHING, SOLVED
from sokoscope.solver.engine.distances import GoalDistances
from sokoscope.solver.engine.fess.deadlock_tests import (
    DeadlockTests,
    PullDeadlockTests,
    PushDeadlockTests,
)
from sokoscope.solver.engine.fess.loop import Fess
from sokoscope.solver.engine.fess.meeting import Trail
from sokoscope.solver.engine.fess.objectives.base import Objective
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.terrain.hotspots import Hotspots
from sokoscope.solver.engine.terrain.lone_box import LoneBox
from sokoscope.solver.engine.terrain.returns import Returns
from sokoscope.solver.engine.terrain.rooms import Rooms
from sokoscope.solver.engine.walk import Walk
from sokoscope.solver.search.strong.macro import MacroSearch
from sokoscope.solver.search.strong.member import Pushes


class SharedTables:
    """Each table is built when a search first asks for it."""

    def __init__(self, board: Board, without: frozenset[str]) -> None:
        self.board = board
        self.without = without
        self.seed = 0
        """Another seed breaks ties another way."""
        self.position = WorkingPosition(board)
        self.searches: list[MacroSearch] = []

    @cached_property
    def lone(self) -> LoneBox:
        return LoneBox(self.board)

    @cached_property
    def rooms(self) -> Rooms:
        self.position.arrange([], self.board.start_player)
        return Rooms(self.position)

    @cached_property
    def pushes(self) -> PushDeadlockTests:
        return PushDeadlockTests(self.position, self.lone, self.without)

    @cached_property
    def pulls(self) -> PullDeadlockTests:
        return PullDeadlockTests(self.position, self.lone)

    @cached_property
    def hotspots(self) -> Hotspots:
        return Hotspots(self.position, self.lone)

    @cached_property
    def returns(self) -> Returns:
        return Returns(self.board)

    @cached_property
    def distances(self) -> GoalDistances:
        return GoalDistances(self.board)

    @cached_property
    def final_players(self) -> list[int]:
        """A square of each region that the player could end in."""
        position = WorkingPosition(self.board)
        goals = self.board.goal_list()
        walk, left, players = Walk(position), set(self.board.floor_list()) - set(goals), []
        while left:
            self.board.deadline.check()
            players.append(min(left))
            position.arrange(goals, players[-1])
            left -= set(walk.region())
        return players

    @property
    def has_ended(self) -> bool:
        """Whether a search has found a solution, or has run out of positions."""
        return any(search.status != SEARCHING or not search.expanded for search in self.searches)

    def start(self, aim: Objective, *, relaxed: bool = False) -> MacroSearch:
        """A relaxed search takes boxes away, so it neither meets others nor solves the level."""
        if not self.searches:
            self._trails = (Trail(self.board.arena), Trail(self.board.arena))
            for guard in (self.pushes, self.pulls):  # only to put both ends on the trails
                self._start(Objective(guard, (), (), (), frozenset()), relaxed=False)
        return self._start(aim, relaxed)

    def _start(self, aim: Objective, relaxed: bool) -> MacroSearch:
        backward = aim.guard is self.pulls
        trails = (None, None) if relaxed else self._trails[:: -1 if backward else 1]
        search = MacroSearch(Fess(aim, len(self.searches), *trails), backward)
        if not relaxed:
            self.searches.append(search)
        if backward:
            for player in self.final_players:
                search.fess.add_root(self.board.goal_list(), player)
        else:
            search.fess.add_root(self.board.start_boxes, self.board.start_player)
        return search

    def solution(self) -> Pushes | None:
        winner = next((search for search in self.searches if search.status == SOLVED), None)
        if winner is None:
            return None
        halves = [(winner, winner.expanded - 1)]
        if met := winner.fess.met_node():
            number, node = met
            halves.append((self.searches[number], node))
        moves: list[tuple[int, int, int]] = []
        for half, node in halves:
            line = half.fess.line(node)
            if half.backward:
                moves += [(target, source, before) for source, target, before, _ in line[::-1]]
            else:
                moves[:0] = [(source, target, after) for source, target, _, after in line]
        return self._spell_out(moves)

    def _spell_out(self, moves: list[tuple[int, int, int]]) -> Pushes:
        guard = DeadlockTests(WorkingPosition(self.board), False)
        boxes, player = set(self.board.start_boxes), self.board.start_player
        pushes = []
        for source, target, after in moves:
            guard.position.arrange(sorted(boxes), player)
            pushes += guard.moves.pushes_to(source, target, after)
            boxes, player = boxes - {source} | {target}, after
        return pushes
