"""The cheapest way to give each box a target of its own, repaired from one position to the next.

Each target has a price, and every box holds a target for which its cost less the price is lowest.
This is the Hungarian method, as in engine/assignment.py. That one assigns every box even in a
deadlock, to show which are crowded, and has one table of costs. This one stops at a deadlock,
changes pages and pauses between boxes. Its prices steer the search, so sharing would change steps.
"""

from sokoscope.solver.engine.codes import INFINITE, NONE
from sokoscope.solver.engine.optimal.codes import FAR, UNREACHED
from sokoscope.solver.engine.optimal.cost_matrix import CostMatrix
from sokoscope.solver.engine.position import WorkingPosition


class RepairedMatching:
    """After `begin`, `state` has each box's state, and `place_next` places the `unplaced`."""

    def __init__(self, costs: CostMatrix, position: WorkingPosition) -> None:
        self.costs = costs
        self.position = position
        arena, self.count = self.costs.board.arena, self.costs.count
        self.page = self.mark = self.unplaced = 0
        self.state = arena.ints(self.count)
        self.waiting = arena.ints(self.count)
        self.holder = arena.ints(self.count)
        self.price = arena.longs(self.count)
        self.held = arena.ints(self.costs.box_states.count)
        self.marked = arena.longs(self.costs.box_states.count)
        self.slack = arena.longs(self.count)
        self.via = arena.ints(self.count)
        self.order = arena.ints(self.count)
        for target in range(self.count):
            self.holder[target] = NONE
        for state in range(self.costs.box_states.count):
            self.held[state] = NONE

    def total_cost(self, page: int) -> int:
        """The least total for the loaded position, or INFINITE."""
        self.begin(page)
        while self.unplaced:
            if not self.place_next():
                return INFINITE
        total = 0
        for target in range(self.count):
            total += self.costs.table[page + self.holder[target] * self.count + target]
        return total

    def begin(self, page: int) -> None:
        position, turned = self.position, page != self.page
        self.page = page
        self.mark += 1
        for box in range(self.count):
            self.state[box] = self.costs.box_states.of(position.boxes[box], position.player)
            self.marked[self.state[box]] = self.mark
        for target in range(self.count):
            state = self.holder[target]
            if state == NONE:
                continue
            if self.marked[state] != self.mark or (turned and not self._holds_cheapest(state)):
                self.held[state] = self.holder[target] = NONE
        self.unplaced = 0
        for box in range(self.count):
            if self.held[self.state[box]] == NONE:
                self.waiting[self.unplaced] = self.state[box]
                self.unplaced += 1
        self.costs.board.deadline.spend(self.count * (3 + turned * self.count // 3))

    def least_rise(self, box: int, state: int) -> int:
        """The least that the total changes by if a box takes another state, or INFINITE."""
        lowest = self.lowest(self.page, state)
        return INFINITE if lowest == UNREACHED else lowest - self._reduced_cost(self.state[box])

    def lowest(self, page: int, state: int) -> int:
        """The least cost less price of any target, or UNREACHED."""
        table, row, lowest = self.costs.table, page + state * self.count, UNREACHED
        for target in range(self.count):
            if table[row + target] != FAR:
                lowest = min(lowest, table[row + target] - self.price[target])
        return lowest

    def _reduced_cost(self, state: int) -> int:
        target = self.held[state]
        return self.costs.table[self.page + state * self.count + target] - self.price[target]

    def _holds_cheapest(self, state: int) -> bool:
        if self.costs.table[self.page + state * self.count + self.held[state]] == FAR:
            return False
        return self._reduced_cost(state) == self.lowest(self.page, state)

    def place_next(self) -> bool:
        """Find the cheapest chain of boxes to move over for one more. False if there is none."""
        count, table, price, holder = self.count, self.costs.table, self.price, self.holder
        slack, via, order = self.slack, self.via, self.order
        newcomer = self.waiting[self.unplaced - 1]
        for target in range(count):
            slack[target], order[target] = UNREACHED, target
        state, nearest, base, settled = newcomer, NONE, 0, 0
        while state != NONE:
            row, best, lowest = self.page + state * count, settled, UNREACHED
            for index in range(settled, count):
                target = order[index]
                through = base + table[row + target] - price[target]
                if through < slack[target] and table[row + target] != FAR:
                    slack[target], via[target] = through, nearest
                if slack[target] < lowest or (slack[target] == lowest and holder[target] == NONE):
                    best, lowest = index, slack[target]
            if lowest == UNREACHED:
                self.costs.board.deadline.spend(count * (settled + 1) // 2)
                return False
            nearest = order[best]
            order[best], order[settled] = order[settled], nearest
            settled += 1
            state = holder[nearest]
            if state != NONE:
                base = lowest - self._reduced_cost(state)
        self._augment(newcomer, settled)
        self.costs.board.deadline.spend(count * (settled + 1) // 2)
        return True

    def _augment(self, newcomer: int, settled: int) -> None:
        target = self.order[settled - 1]
        for index in range(settled - 1):
            self.price[self.order[index]] += self.slack[self.order[index]] - self.slack[target]
        while target != NONE:
            earlier = self.via[target]
            self.holder[target] = newcomer if earlier == NONE else self.holder[earlier]
            self.held[self.holder[target]] = target
            target = earlier
        self.unplaced -= 1
