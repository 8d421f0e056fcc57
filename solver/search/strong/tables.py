"""The tables that the macro searches on one level share."""

from functools import cached_property

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import SEARCHING, SOLVED
from sokoscope.solver.engine.distances import GoalDistances
from sokoscope.solver.engine.fess.deadlock_tests import PullDeadlockTests, PushDeadlockTests
from sokoscope.solver.engine.fess.loop import FessLoop
from sokoscope.solver.engine.fess.meeting import Meeting, MeetingTable
from sokoscope.solver.engine.fess.moves import MacroMoves
from sokoscope.solver.engine.fess.objective import Objective
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.terrain.areas import Areas, final_players
from sokoscope.solver.engine.terrain.hotspots import Hotspots
from sokoscope.solver.engine.terrain.lone_box import LoneBox
from sokoscope.solver.engine.terrain.reversibility import Reversibility
from sokoscope.solver.engine.terrain.rooms import Rooms
from sokoscope.solver.search.strong.macro import MacroMove, MacroSearch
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
    def reversibility(self) -> Reversibility:
        return Reversibility(self.board)

    @cached_property
    def distances(self) -> GoalDistances:
        return GoalDistances(self.board)

    @cached_property
    def final_players(self) -> list[int]:
        return final_players(self.board, min)

    @property
    def has_ended(self) -> bool:
        """Whether a search has found a solution, or has run out of positions."""
        return any(search.status != SEARCHING or not search.expanded for search in self.searches)

    def start(self, objective: Objective, *, relaxed: bool = False) -> MacroSearch:
        """A relaxed search takes boxes away, so it neither meets others nor solves the level."""
        if not self.searches:
            self._forward = MeetingTable(self.board.arena)
            self._backward = MeetingTable(self.board.arena)
            for deadlocks in (self.pushes, self.pulls):  # only to put both ends in those tables
                self._start(Objective(deadlocks, (), (), (), frozenset()), relaxed=False)
        return self._start(objective, relaxed)

    def _start(self, objective: Objective, relaxed: bool) -> MacroSearch:
        backward = objective.deadlocks is self.pulls
        ends = (self._backward, self._forward) if backward else (self._forward, self._backward)
        meeting = None if relaxed else Meeting(objective.deadlocks.moves, len(self.searches), *ends)
        search = MacroSearch(FessLoop(objective, meeting), backward)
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
        if met := winner.met():
            number, node = met
            halves.append((self.searches[number], node))
        moves: list[MacroMove] = []
        for half, node in halves:
            if half.backward:
                moves += [pull.undone() for pull in reversed(half.path(node))]
            else:
                moves[:0] = half.path(node)
        return self._spell_out(moves)

    def _spell_out(self, moves: list[MacroMove]) -> Pushes:
        position = WorkingPosition(self.board)
        router = MacroMoves(Areas(position), False)
        boxes, player = set(self.board.start_boxes), self.board.start_player
        pushes = []
        for move in moves:
            position.arrange(sorted(boxes), player)
            pushes += router.pushes_to(move.source, move.target, move.player_after)
            boxes, player = boxes - {move.source} | {move.target}, move.player_after
        return pushes
