"""The stored nodes, in columns. A node is its row number."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import NONE, WAITING, OutOfMemoryError
from sokoscope.solver.engine.position import WorkingPosition

START_CAPACITY = 64
MAX_NODES = 1 << 29


class Nodes:
    """A state is the boxes in reading order, then one square that stands for the player.

    The row after the last holds a draft: a state that is compared before it is kept.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        arena = self.board.arena
        self.width = len(board.start_boxes) + 1
        self.bytes_each = 2 * self.width + 28
        self.count = self.capacity = 0
        self.states = arena.shorts(0)
        self.entered = arena.shorts(0)  # where the player really stands
        self.direction = arena.flags(0)  # of the move that led here
        self.stage = arena.flags(0)
        self.parent = arena.ints(0)
        self.depth = arena.ints(0)
        self.g = arena.ints(0)
        self.h = arena.ints(0)
        self.ids = arena.longs(0)  # unlike rows, these are never reused

    def clear(self) -> None:
        self.count = 0
        self._resize(START_CAPACITY)

    def reserve(self, more: int) -> None:
        needed = self.count + more + 1
        if needed > MAX_NODES:
            raise OutOfMemoryError
        if needed > self.capacity:
            # By a quarter, not double, so that little of the memory limit goes unused.
            self._resize(needed + needed // 4)

    def _resize(self, capacity: int) -> None:
        arena = self.board.arena
        self.states = arena.resize_shorts(self.states, capacity * self.width)
        self.entered = arena.resize_shorts(self.entered, capacity)
        self.direction = arena.resize_flags(self.direction, capacity)
        self.stage = arena.resize_flags(self.stage, capacity)
        self.parent = arena.resize_ints(self.parent, capacity)
        self.depth = arena.resize_ints(self.depth, capacity)
        self.g = arena.resize_ints(self.g, capacity)
        self.h = arena.resize_ints(self.h, capacity)
        self.ids = arena.resize_longs(self.ids, capacity)
        self.capacity = capacity

    def draft(self, position: WorkingPosition, player: int) -> None:
        offset = self.count * self.width
        position.write_boxes(self.states, offset)
        self.states[offset + self.width - 1] = player

    def matches_draft(self, node: int) -> bool:
        stored, draft = node * self.width, self.count * self.width
        differences = 0
        for index in range(self.width):
            differences |= self.states[stored + index] ^ self.states[draft + index]
        return differences == 0

    def add(self, node_id: int, parent: int, entered: int, direction: int, g: int, h: int) -> int:
        """Keep the draft."""
        node = self.count
        self.count += 1
        self.ids[node] = node_id
        self.parent[node] = parent
        self.entered[node] = entered
        self.direction[node] = direction
        self.depth[node] = 0 if parent == NONE else self.depth[parent] + 1
        self.g[node] = g
        self.h[node] = h
        self.stage[node] = WAITING
        return node

    def state_player(self, node: int) -> int:
        return self.states[(node + 1) * self.width - 1]

    def is_goal(self, node: int) -> bool:
        offset, number = node * self.width, 0
        while number < self.width - 1 and self.board.goal[self.states[offset + number]]:
            number += 1
        return number == self.width - 1

    def describe(self, node: int) -> tuple[int, list[int], int, int, int, int]:
        """(id, boxes, player, depth, g, h)."""
        boxes = [self.states[node * self.width + number] for number in range(self.width - 1)]
        return (
            self.ids[node],
            boxes,
            self.entered[node],
            self.depth[node],
            self.g[node],
            self.h[node],
        )

    def find(self, node_id: int) -> int:
        """The node with this id, or NONE. Ids rise with the rows."""
        low, high = 0, self.count
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if self.ids[middle] < node_id else (low, middle)
        return low if low < self.count and self.ids[low] == node_id else NONE

    def path(self, node: int) -> list[tuple[int, int, int]]:
        """(id, square entered, direction) for each node from the start to this one."""
        path = []
        while node != NONE:
            path.append((self.ids[node], self.entered[node], self.direction[node]))
            node = self.parent[node]
        return path[::-1]
