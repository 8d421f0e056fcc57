"""A small search that tries to open one fenced-off area.

Every other box is taken off the board, and a fence box vanishes once it leaves the zone: the
area and the squares around it. That only makes things easier, so if even this search can neither
get the player in nor finish the zone from outside, the real position is dead.

FESS has its own, in fess/corral_search.py. That one plays macro moves and searches further for a
corral that keeps coming back, so its answer depends on what it was asked before. A textbook rule
must give a position the same verdict every time, so this one has a small, fixed budget.
"""

from sokoscope.solver.engine.codes import BOX, FREE, WALL
from sokoscope.solver.engine.context import Context
from sokoscope.solver.engine.deadlocks.freeze import Freeze
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.walk import Walk

MAX_ZONE = 62  # a set of zone squares is the bits of one integer
MAX_STATES = 64  # beyond this the answer is "unknown"


class Fence:
    def __init__(self, position: WorkingPosition) -> None:
        self.position = position
        self.board = position.board
        self.sandbox = WorkingPosition(self.board)
        self.walk = Walk(self.sandbox)
        self.freeze = Freeze(Context(self.sandbox))
        arena = self.board.arena
        self.zone = arena.ints(MAX_ZONE)  # the area's own squares come first
        self.bit = arena.longs(self.board.size)
        self.zone_size = self.area_size = 0
        self.key = self.boxes = self.goals = self.area = 0
        self.states = arena.longs(MAX_STATES)
        self.players = arena.ints(MAX_STATES)
        self.state_count = 0

    def surround(self, area: Walk) -> bool:
        """Mark out the zone. False if it is too large, or has no work left in it."""
        if area.count > MAX_ZONE:
            return False
        for index in range(self.zone_size):
            self.bit[self.zone[index]] = 0
        self.zone_size = 0
        self.key = self.boxes = self.goals = 0
        for index in range(area.count):
            self._add_to_zone(area.squares[index])
        self.area_size = area.count
        self.area = 2 * self.bit[self.zone[self.area_size - 1]] - 1
        cells, stride = self.position.cells, self.board.stride
        for index in range(area.count):
            for row in range(-1, 2):
                for column in range(-1, 2):
                    square = area.squares[index] + row * stride + column
                    if cells[square] == WALL or self.bit[square]:
                        continue
                    if self.zone_size == MAX_ZONE:
                        return False
                    self._add_to_zone(square)
        return not self._is_done(self.boxes)

    def holds(self, player: int) -> bool:
        self.states[0] = self.boxes
        self.players[0] = player
        self.state_count = 1
        state = 0
        while state < self.state_count and not self._gives_way(state):
            state += 1
        self._place(0)
        self.board.deadline.spend(state * self.board.size)
        if not state:  # one flood counts as no work, yet a position may have thousands of areas
            self.board.deadline.check()
        return state == self.state_count

    def box_list(self) -> list[int]:
        zone = [self.zone[index] for index in range(self.zone_size)]
        return [square for square in zone if self.boxes & self.bit[square]]

    def _add_to_zone(self, square: int) -> None:
        bit = 2 * self.bit[self.zone[self.zone_size - 1]] if self.zone_size else 1
        self.bit[square] = bit
        self.zone[self.zone_size] = square
        self.zone_size += 1
        if self.board.goal[square]:
            self.goals |= bit
        if self.position.cells[square] == BOX:
            self.boxes |= bit
            self.key ^= self.board.box_keys[square]

    def _is_done(self, boxes: int) -> bool:
        return not boxes & ~self.goals and not self.area & self.goals & ~boxes

    def _place(self, boxes: int) -> None:
        for index in range(self.zone_size):
            self.sandbox.cells[self.zone[index]] = BOX if boxes >> index & 1 else FREE

    def _gives_way(self, state: int) -> bool:
        """Expand one state. True ends the search with no proof of a deadlock."""
        boxes = self.states[state]
        self._place(boxes)
        self.walk.flood(self.players[state])
        self.players[state] = self.walk.first
        for index in range(self.area_size):
            if self.walk.reached[self.zone[index]]:
                return True
        for earlier in range(state):
            if self.states[earlier] == boxes and self.players[earlier] == self.walk.first:
                return False
        for index in range(self.zone_size):
            if not boxes >> index & 1:
                continue
            box = self.zone[index]
            for direction in range(4):
                offset = self.board.step[direction]
                if self.walk.reached[box - offset] and self._try_push(boxes, box, box + offset):
                    return True
        return False

    def _try_push(self, boxes: int, box: int, target: int) -> bool:
        cells = self.sandbox.cells
        if cells[target] != FREE or not self.board.live[target]:
            return False
        cells[box], cells[target] = FREE, BOX
        frozen = self.freeze.fires(target)
        cells[box], cells[target] = BOX, FREE
        if frozen:
            return False
        after = boxes ^ self.bit[box] ^ self.bit[target]
        for direction in range(4):
            if self.bit[box + self.board.step[direction]] & self.area & ~after:
                return True  # the player is beside the area: no need to flood
        if self._is_done(after) or self.state_count == MAX_STATES:
            return True
        self.states[self.state_count] = after
        self.players[self.state_count] = box
        self.state_count += 1
        return False
