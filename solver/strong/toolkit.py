"""The tables and trails that the macro searches on one level share."""

from functools import cached_property

from sokoscope.solver.engine.aims.base import Aim
from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.distances import GoalDistances
from sokoscope.solver.engine.macro.fess import Fess
from sokoscope.solver.engine.macro.guards import Guard, PullGuard, PushGuard
from sokoscope.solver.engine.macro.meeting import Trail
from sokoscope.solver.engine.position import Position
from sokoscope.solver.engine.terrain.hotspots import Hotspots
from sokoscope.solver.engine.terrain.lone_box import LoneBox
from sokoscope.solver.engine.terrain.returns import Returns
from sokoscope.solver.engine.terrain.rooms import Rooms
from sokoscope.solver.engine.walk import Walk

_OWNERS = 1 << 32


class Toolkit:
    """Each table is built when a search first asks for it."""

    def __init__(self, board: Board, without: frozenset[str]) -> None:
        self.board = board
        self.without = without
        self.position = Position(board)
        self.lone = LoneBox(board)
        self.rooms = Rooms(self.position)
        self.searches: list[Fess] = []

    @cached_property
    def pushes(self) -> PushGuard:
        return PushGuard(self.position, self.lone, self.without)

    @cached_property
    def pulls(self) -> PullGuard:
        return PullGuard(self.position, self.lone)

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
        position = Position(self.board)
        goals = self.board.goal_list()
        walk, left, players = Walk(position), set(self.board.floor_list()) - set(goals), []
        while left:
            players.append(min(left))
            position.arrange(goals, players[-1])
            left -= set(walk.region())
        return players

    @cached_property
    def _trails(self) -> tuple[Trail, Trail]:
        return Trail(self.board.arena), Trail(self.board.arena)

    def forward(self, aim: Aim) -> Fess:
        search = Fess(aim, len(self.searches), *self._trails)
        self.searches.append(search)
        search.add_root(self.board.start_boxes, self.board.start_player)
        return search

    def backward(self, aim: Aim, *, relaxed: bool = False) -> Fess:
        """A relaxed search takes boxes away, so its positions are no use for meeting."""
        trails = (None, None) if relaxed else self._trails[::-1]
        search = Fess(aim, len(self.searches), *trails)
        self.searches.append(search)
        for player in self.final_players:
            search.add_root(self.board.goal_list(), player)
        return search

    def solution(self, search: Fess) -> list[tuple[int, int]]:
        """The pushes, as (square entered, direction), of a search that has ended well."""
        halves = [(search, search.nodes.count - 1)]
        if search.met != NONE:
            number, node = divmod(search.met, _OWNERS)
            halves.append((self.searches[number], node))
        moves: list[tuple[int, int, int]] = []
        for half, node in halves:
            line = half.line(node)
            if half.aim.guard is self.pushes:
                moves[:0] = [(source, target, after) for source, target, _, after in line]
            else:
                moves += [(target, source, before) for source, target, before, _ in line[::-1]]
        return self._spell_out(moves)

    def _spell_out(self, moves: list[tuple[int, int, int]]) -> list[tuple[int, int]]:
        guard = Guard(Position(self.board), False)
        boxes, player = set(self.board.start_boxes), self.board.start_player
        pushes = []
        for source, target, after in moves:
            guard.position.arrange(sorted(boxes), player)
            pushes += guard.moves.pushes_to(source, target, after)
            boxes, player = boxes - {source} | {target}, after
        return pushes
