"""The moves of one direction of search, with the deadlock tests that go with them.

All the searches in one direction share these, and so share what the tests have learnt.
"""

from sokoscope.solver.engine.codes import NONE, SET_BITS
from sokoscope.solver.engine.fess.corral_search import CorralSearch
from sokoscope.solver.engine.fess.goal_side import GoalSide
from sokoscope.solver.engine.fess.moves import MacroMoves
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.terrain.areas import Areas
from sokoscope.solver.engine.terrain.bipartite import BipartiteMatching
from sokoscope.solver.engine.terrain.frozen import FrozenWalls
from sokoscope.solver.engine.terrain.lone_box import LoneBox
from sokoscope.solver.engine.terrain.pi_corral import PiCorral


class DeadlockTests:
    def __init__(self, position: WorkingPosition, pulling: bool) -> None:
        self.position = position
        self.areas = Areas(position)
        self.moves = MacroMoves(self.areas, pulling)

    def prepare(self) -> None:
        """Look at the loaded position, whose areas have been found."""

    def is_dead(self) -> bool:
        return False

    def may_move(self, square: int) -> bool:
        return True


class PushDeadlockTests(DeadlockTests):
    def __init__(self, position: WorkingPosition, lone: LoneBox, without: frozenset[str]) -> None:
        super().__init__(position, False)
        self.frozen = None if "frozen-walls" in without else FrozenWalls(position, lone)
        self.pi_corral = None if "pi-corrals" in without else PiCorral(self.areas)
        self.corral_search = None if "corral-search" in without else CorralSearch(self.areas)
        self.goal_side = None
        if self.frozen is not None and "goal-side" not in without:
            self.goal_side = GoalSide(self.frozen)
        self.forced_pushes = NONE
        if self.frozen is not None:
            self.moves.use_live(self.frozen.live)

    def prepare(self) -> None:
        if self.frozen is not None:
            self.frozen.update()
        if self.pi_corral is not None:
            self.forced_pushes = self.pi_corral.find()

    def is_dead(self) -> bool:
        return (
            self.forced_pushes == 0
            or (self.frozen is not None and not self.frozen.can_be_matched())
            or (self.goal_side is not None and self.goal_side.finds_deadlock())
            or (self.corral_search is not None and self.corral_search.finds_deadlock())
        )

    def may_move(self, square: int) -> bool:
        if self.pi_corral is None or self.forced_pushes == NONE:
            return True
        return self.pi_corral.allowed[square] != 0


class PullDeadlockTests(DeadlockTests):
    """Backward, the boxes' start squares play the part of the goals."""

    def __init__(self, position: WorkingPosition, lone: LoneBox) -> None:
        super().__init__(position, True)
        board = self.position.board
        self.matching = BipartiteMatching(board.arena)
        self.live = board.arena.flags(board.size)
        self.starts = board.arena.longs(2 * board.size)  # those that lead to each square, as bits
        self.lone = lone
        self.lone.wall_off([])
        self.lone.spread(board.start_boxes, False)
        for square in range(board.size):
            self.starts[square] = self.lone.marks[square]
            self.live[square] = self.starts[square] != 0
        for number, start in enumerate(board.start_boxes):
            self.starts[board.size + start] = board.bit[number % SET_BITS]
        self.moves.use_live(self.live)

    def is_dead(self) -> bool:
        return not self.can_be_matched()

    def can_be_matched(self) -> bool:
        """After the trial move. A box on the shelf has used up the start square that it left by."""
        position = self.position
        if position.box_count > SET_BITS:
            return True
        self.matching.clear()
        for number in range(position.box_count):
            if not self.matching.add(self.starts[position.box(number)]):
                return False
        return True
