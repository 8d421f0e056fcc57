"""What it costs a lone box to get from each stance to each target."""

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.optimal.codes import FAR
from sokoscope.solver.engine.optimal.stances import Stances
from sokoscope.solver.engine.terrain.lone_box import LoneBox


class Costs:
    """Forward the targets are the goals; backward, by pulls, they are where the boxes start.

    `table` has a page for each set of extra walls, and the first is for none. A cost is at
    `page + stance * count + target`, and FAR means that there is no way.
    """

    def __init__(self, stances: Stances, backward: bool) -> None:
        self.stances = stances
        self.board = self.stances.board
        self.backward = backward
        goals, starts = self.board.goal_list(), self.board.start_boxes
        self.targets, self.origins = (starts, goals) if backward else (goals, starts)
        self.count = len(goals)
        self.page_size = self.stances.count * self.count
        self.table = self.board.arena.shorts(self.page_size)
        self.used = self.capacity = self.page_size
        self.lone = LoneBox(self.board)
        self.measured = 0
        self.board.deadline.spend(40 * self.board.size)

    def prepare(self) -> None:
        """Fill in one more target of the first page."""
        self._measure(self.lone, 0, self.measured)
        self.measured += 1

    def add_page(self, lone: LoneBox) -> int:
        """For the walls that `lone` has now."""
        page = self.used
        if page == self.capacity:
            self.table = self.board.arena.resize_shorts(self.table, 2 * page)
            self.capacity = 2 * page
        self.used += self.page_size
        for target in range(self.count):
            self._measure(lone, page, target)
        return page

    def _measure(self, lone: LoneBox, page: int, target: int) -> None:
        stances, table, column = self.stances, self.table, page + target
        lone.measure([self.targets[target]], not self.backward)
        for stance in range(stances.count):
            table[column + stance * self.count] = FAR
        for state in range(4 * self.board.size):
            if stances.by_side[state] != NONE:
                at = column + stances.by_side[state] * self.count
                cost = lone.side_distance[state] if lone.distance[state >> 2] else 0
                if cost < table[at]:
                    table[at] = cost
        self.board.deadline.spend(self.board.size + 4 * stances.count)
