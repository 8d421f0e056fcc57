"""The cheapest way to give each stance a target of its own, repaired from one position to the next.

Each target has a price, and every box holds a target for which its cost less the price is lowest.
"""

from sokoscope.solver.engine.codes import INFINITE, NONE
from sokoscope.solver.engine.optimal.codes import FAR, UNREACHED
from sokoscope.solver.engine.optimal.costs import Costs
from sokoscope.solver.engine.position import WorkingPosition


class RepairedMatching:
    """After `begin`, `stance` has each box's stance, and `place_next` places the `unplaced`."""

    def __init__(self, costs: Costs, position: WorkingPosition) -> None:
        self.costs = costs
        self.position = position
        arena, self.count = self.costs.board.arena, self.costs.count
        self.page = self.mark = self.unplaced = 0
        self.stance = arena.ints(self.count)
        self.waiting = arena.ints(self.count)
        self.holder = arena.ints(self.count)
        self.price = arena.longs(self.count)
        self.held = arena.ints(self.costs.stances.count)
        self.marked = arena.longs(self.costs.stances.count)
        self.slack = arena.longs(self.count)
        self.via = arena.ints(self.count)
        self.order = arena.ints(self.count)
        for target in range(self.count):
            self.holder[target] = NONE
        for stance in range(self.costs.stances.count):
            self.held[stance] = NONE

    def fit(self, page: int) -> int:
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
            self.stance[box] = self.costs.stances.of(position.boxes[box], position.player)
            self.marked[self.stance[box]] = self.mark
        for target in range(self.count):
            stance = self.holder[target]
            if stance == NONE:
                continue
            if self.marked[stance] != self.mark or (turned and not self._is_content(stance)):
                self.held[stance] = self.holder[target] = NONE
        self.unplaced = 0
        for box in range(self.count):
            if self.held[self.stance[box]] == NONE:
                self.waiting[self.unplaced] = self.stance[box]
                self.unplaced += 1
        self.costs.board.deadline.spend(self.count * (3 + turned * self.count // 3))

    def rise(self, box: int, stance: int) -> int:
        """The least that the total changes by if a box takes another stance, or INFINITE."""
        lowest = self.lowest(self.page, stance)
        return INFINITE if lowest == UNREACHED else lowest - self._paid(self.stance[box])

    def lowest(self, page: int, stance: int) -> int:
        """The least cost less price of any target, or UNREACHED."""
        table, row, lowest = self.costs.table, page + stance * self.count, UNREACHED
        for target in range(self.count):
            if table[row + target] != FAR:
                lowest = min(lowest, table[row + target] - self.price[target])
        return lowest

    def _paid(self, stance: int) -> int:
        target = self.held[stance]
        return self.costs.table[self.page + stance * self.count + target] - self.price[target]

    def _is_content(self, stance: int) -> bool:
        if self.costs.table[self.page + stance * self.count + self.held[stance]] == FAR:
            return False
        return self._paid(stance) == self.lowest(self.page, stance)

    def place_next(self) -> bool:
        """Find the cheapest chain of boxes to move over for one more. False if there is none."""
        count, table, price, holder = self.count, self.costs.table, self.price, self.holder
        slack, via, order = self.slack, self.via, self.order
        newcomer = self.waiting[self.unplaced - 1]
        for target in range(count):
            slack[target], order[target] = UNREACHED, target
        stance, nearest, base, settled = newcomer, NONE, 0, 0
        while stance != NONE:
            row, best, lowest = self.page + stance * count, settled, UNREACHED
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
            stance = holder[nearest]
            if stance != NONE:
                base = lowest - self._paid(stance)
        self._move_over(newcomer, settled)
        self.costs.board.deadline.spend(count * (settled + 1) // 2)
        return True

    def _move_over(self, newcomer: int, settled: int) -> None:
        target = self.order[settled - 1]
        for index in range(settled - 1):
            self.price[self.order[index]] += self.slack[self.order[index]] - self.slack[target]
        while target != NONE:
            earlier = self.via[target]
            self.holder[target] = newcomer if earlier == NONE else self.holder[earlier]
            self.held[self.holder[target]] = target
            target = earlier
        self.unplaced -= 1
