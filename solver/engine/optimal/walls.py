"""Boxes that are frozen on goals are walls from then on, which lengthens the others' ways."""

from sokoscope.solver.engine.codes import BOX
from sokoscope.solver.engine.optimal.costs import Costs
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.terrain.lone_box import LoneBox

ALLOWANCE = 1 << 17
DEAREST_PAGE = 1 << 22


class Walls:
    """Pages of costs are remembered by the exact set, as bits, so goals must be few enough."""

    def __init__(self, costs: Costs, position: WorkingPosition) -> None:
        self.costs = costs
        self.position = position
        self.board = self.position.board
        self.lone = LoneBox(self.board)
        self.frozen = self.board.arena.flags(self.board.size)
        self.pages = {0: 0}
        self.page_work = (16 * self.costs.count + 20) * self.board.size
        self.members = self.page = self.earned = 0

    def find_page(self) -> int:
        """The page for the loaded position; or the plain one, if a new page is not yet earned."""
        self.earned += self.board.floor_count
        members = self._find_frozen()
        if members != self.members:
            if members not in self.pages:
                if self.page_work > min(self.earned + ALLOWANCE, DEAREST_PAGE):
                    return 0
                self.earned -= self.page_work
                self._add_page(members)
            self.members, self.page = members, self.pages[members]
        return self.page

    def _add_page(self, members: int) -> None:
        self.lone.wall_off([goal for goal in self.costs.targets if self.frozen[goal]])
        self.pages[members] = self.costs.add_page(self.lone)
        self.board.deadline.spend(20 * self.board.size)

    def _find_frozen(self) -> int:
        board, frozen = self.board, self.frozen
        for number in range(board.goal_count):
            frozen[board.goals[number]] = self.position.cells[board.goals[number]] == BOX
        while True:
            members, thawed = 0, False
            for number in range(board.goal_count):
                goal = board.goals[number]
                if not frozen[goal]:
                    continue
                if self._can_slide(goal, 1) or self._can_slide(goal, board.stride):
                    frozen[goal], thawed = False, True
                else:
                    members |= board.bit[number]
            if not thawed:
                return members

    def _can_slide(self, square: int, offset: int) -> bool:
        board, one, other = self.board, square - offset, square + offset
        if self.frozen[one] or self.frozen[other] or not board.floor[one] & board.floor[other]:
            return False
        return board.live[one] | board.live[other] != 0
