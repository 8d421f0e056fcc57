"""Boxes that are frozen on goals are walls from then on, which lengthens the others' ways."""

from sokoscope.solver.engine.optimal.cost_matrix import CostMatrix
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.terrain.frozen import FrozenBoxes
from sokoscope.solver.engine.terrain.lone_box import LoneBox

ALLOWANCE = 1 << 17
DEAREST_PAGE = 1 << 22


class FrozenCosts(FrozenBoxes):
    """Keeps a page of the cost matrix for each set of them.

    A proof cannot trust a hash, so a set goes by its goals as bits, and they must be few enough.
    """

    def __init__(self, costs: CostMatrix, position: WorkingPosition) -> None:
        super().__init__(position)
        self.costs = costs
        self.lone = LoneBox(self.board)
        self.goal_bit = self.board.arena.longs(self.board.size)
        for number in range(self.board.goal_count):
            self.goal_bit[self.board.goals[number]] = self.board.bit[number]
        self.pages = {0: 0}
        self.page_work = (16 * self.costs.count + 20) * self.board.size
        self.members = self.page = self.earned = 0

    def find_page(self) -> int:
        """The page for the loaded position; or the plain one, if a new page is not yet earned."""
        self.earned += self.board.floor_count
        self.find_frozen()
        members = 0
        for index in range(self.count):
            members |= self.goal_bit[self.boxes[index]]
        if members != self.members:
            if members not in self.pages:
                if self.page_work > min(self.earned + ALLOWANCE, DEAREST_PAGE):
                    return 0
                self.earned -= self.page_work
                self.lone.wall_off(self.box_list())
                self.pages[members] = self.costs.add_page(self.lone)
                self.board.deadline.spend(20 * self.board.size)
            self.members, self.page = members, self.pages[members]
        return self.page
