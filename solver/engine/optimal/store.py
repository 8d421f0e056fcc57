"""The positions that a search has reached, and a table in which to look them up."""

from sokoscope.solver.engine.codes import NONE, Array, OutOfMemoryError
from sokoscope.solver.engine.optimal.stances import Stances
from sokoscope.solver.engine.terrain.areas import Areas

KEY_BITS = 31
MAX_NODES = 1 << 28


class Store:
    """A row holds the boxes in reading order, the player, then the player's region as bits.

    Keys come from the boxes alone, so a duplicate is known without flooding its region.
    """

    def __init__(self, stances: Stances) -> None:
        self.stances = stances
        self.board = self.stances.board
        arena = self.board.arena
        self.box_count = self.board.goal_count
        self.width = self.box_count + 1 + self.stances.words
        self.count = self.capacity = 0
        self.rows = arena.shorts(0)
        self.parent = arena.ints(0)
        self.move = arena.ints(0)
        self.g = arena.ints(0)
        self.h = arena.ints(0)
        self.closed = arena.flags(0)
        self.bits = 6
        self.slots = arena.ints(2 << self.bits)  # pairs of (key, node + 1)

    def key(self, boxes: Array) -> int:
        key = self.board.box_keys[0]
        for number in range(self.box_count):
            key ^= self.board.box_keys[boxes[number]]
        return key >> KEY_BITS

    def find(self, key: int, boxes: Array, player: int) -> int:
        """The node with these boxes whose region holds the player, or NONE."""
        slots, slot = self.slots, key >> (KEY_BITS - self.bits)
        while slots[2 * slot + 1]:
            if slots[2 * slot] == key and self._matches(slots[2 * slot + 1] - 1, boxes, player):
                return slots[2 * slot + 1] - 1
            slot = (slot + 1) & ((1 << self.bits) - 1)
        return NONE

    def _matches(self, node: int, boxes: Array, player: int) -> bool:
        row, spot = node * self.width, self.stances.spot[player]
        for number in range(self.box_count):
            if self.rows[row + number] != boxes[number]:
                return False
        return self.rows[row + self.box_count + 1 + (spot >> 4)] >> (spot & 15) & 1 != 0

    def add(self, key: int, areas: Areas) -> int:
        """Keep the loaded position, whose player's area has been found."""
        if self.count == self.capacity:
            self._grow()
        if 2 * self.count > 1 << self.bits:
            self._rebuild()
        rows, row = self.rows, self.count * self.width
        for number in range(self.box_count):
            rows[row + number] = areas.position.boxes[number]
        rows[row + self.box_count] = areas.position.player
        row += self.box_count + 1
        for word in range(self.stances.words):
            rows[row + word] = 0
        for index in range(areas.ends[1]):
            spot = self.stances.spot[areas.squares[index]]
            rows[row + (spot >> 4)] |= 1 << (spot & 15)
        self.count += 1
        self._file(key, self.count)
        return self.count - 1

    def _file(self, key: int, value: int) -> None:
        slot = key >> (KEY_BITS - self.bits)
        while self.slots[2 * slot + 1]:
            slot = (slot + 1) & ((1 << self.bits) - 1)
        self.slots[2 * slot], self.slots[2 * slot + 1] = key, value

    def _grow(self) -> None:
        arena, capacity = self.board.arena, self.capacity + self.capacity // 4 + 256
        if capacity > MAX_NODES:
            raise OutOfMemoryError
        self.rows = arena.resize_shorts(self.rows, capacity * self.width)
        self.parent = arena.resize_ints(self.parent, capacity)
        self.move = arena.resize_ints(self.move, capacity)
        self.g = arena.resize_ints(self.g, capacity)
        self.h = arena.resize_ints(self.h, capacity)
        self.closed = arena.resize_flags(self.closed, capacity)
        self.capacity = capacity

    def _rebuild(self) -> None:
        old, size = self.slots, 1 << self.bits
        self.slots = self.board.arena.ints(2 * (size + size))
        self.bits += 1
        for slot in range(size):
            if old[2 * slot + 1]:
                self._file(old[2 * slot], old[2 * slot + 1])
        self.board.arena.release(old)
        self.board.deadline.spend(2 * size)

    def describe(self, node: int) -> tuple[list[int], int, int, int]:
        """(boxes, player, g, h)."""
        row = [self.rows[node * self.width + index] for index in range(self.box_count + 1)]
        player = row.pop()
        return row, player, self.g[node], self.h[node]
