"""What it costs a lone box to get from each of its states to each target."""

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.optimal.box_states import BoxStates
from sokoscope.solver.engine.optimal.codes import FAR
from sokoscope.solver.engine.terrain.lone_box import LoneBox


class CostMatrix:
    """Forward the targets are the goals; backward, by pulls, they are where the boxes start.

    `table` has a page for each set of extra walls, and the first is for none. A cost is at
    `page + state * count + target`, and FAR means that there is no way.
    """

    def __init__(self, box_states: BoxStates, backward: bool) -> None:
        self.box_states = box_states
        self.board = self.box_states.board
        self.backward = backward
        goals, starts = self.board.goal_list(), self.board.start_boxes
        self.targets, self.origins = (starts, goals) if backward else (goals, starts)
        self.count = len(goals)
        self.page_size = self.box_states.count * self.count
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
        box_states, table, column = self.box_states, self.table, page + target
        lone.measure([self.targets[target]], not self.backward)
        for state in range(box_states.count):
            table[column + state * self.count] = FAR
        for side in range(4 * self.board.size):  # 4 * square + direction
            if box_states.by_side[side] != NONE:
                at = column + box_states.by_side[side] * self.count
                cost = lone.side_distance[side] if lone.distance[side >> 2] else 0
                if cost < table[at]:
                    table[at] = cost
        self.board.deadline.spend(self.board.size + 4 * box_states.count)
