"""The player's region, and what each push makes of it, from a single depth-first pass.

A state names its region by the region's first square. Flooding afresh for every successor would
be most of a search's work. Instead the pass finds the region's cut squares, by Tarjan's low
links, and the first square of each piece that a box on one would cut off.
"""

from sokoscope.solver.engine.codes import BOX, FREE
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.walk import Walk


class Region:
    def __init__(self, position: WorkingPosition) -> None:
        self.position = position
        arena, size = self.position.board.arena, self.position.board.size
        self.walk = Walk(position)
        self.count = 0
        self.stack = arena.ints(4 * size)
        # By square. Visits count from 1, so an `order` of 0 is outside the region.
        self.order = arena.ints(size)
        self.came_from = arena.ints(size)
        # By visit. The last three describe the visit's whole subtree.
        self.squares = arena.ints(size)
        self.low = arena.ints(size)  # the earliest visit that it touches
        self.last = arena.ints(size)  # its latest visit
        self.first = arena.ints(size)  # its first square in reading order

    def explore(self, root: int) -> None:
        """`root` must be the first square of the region."""
        cells, step = self.position.cells, self.position.board.step
        stack, squares, order, came_from = self.stack, self.squares, self.order, self.came_from
        low, last, first = self.low, self.last, self.first
        for visit in range(1, self.count + 1):
            order[squares[visit]] = 0
        stack[0] = root
        came_from[root] = 0
        count, top = 0, 1
        while top:
            top -= 1
            square = stack[top]
            if order[square]:
                continue
            count += 1
            order[square] = last[count] = earliest = count
            squares[count] = first[count] = square
            for direction in range(4):
                to = square + step[direction]
                if order[to]:
                    earliest = min(earliest, order[to])
                elif cells[to] == FREE:
                    came_from[to] = count
                    stack[top] = to
                    top += 1
            low[count] = earliest
        self.count = count
        for visit in range(count, 1, -1):
            parent = came_from[squares[visit]]
            low[parent] = min(low[parent], low[visit])
            last[parent] = max(last[parent], last[visit])
            first[parent] = min(first[parent], first[visit])

    def first_after_push(self, box: int, direction: int) -> int:
        """The first square of the region after a push, which must not have been played."""
        step = self.position.board.step
        target = box + step[direction]
        first = box
        for side in range(4):
            beside = box + step[side]
            if side == direction or self.position.cells[beside] != FREE:
                continue
            if self.order[beside]:
                first = min(first, self._first_of_piece(beside, target))
            else:
                first = min(first, self._first_of_other_region(beside, target))
        return first

    def _first_of_piece(self, square: int, blocked: int) -> int:
        cut, visit = self.order[blocked], self.order[square]
        if 0 < cut < visit:
            # Children of a visit follow one another, each after the last one's subtree.
            child = cut + 1
            while child <= self.last[cut]:
                if visit <= self.last[child]:
                    return self.first[child if self.low[child] >= cut else 1]
                child = self.last[child] + 1
        return self.first[1]

    def _first_of_other_region(self, square: int, blocked: int) -> int:
        self.position.cells[blocked] = BOX
        self.walk.flood(square)
        self.position.cells[blocked] = FREE
        return self.walk.first
