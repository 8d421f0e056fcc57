"""Boxes that are frozen on goals are walls from then on, and may cut other boxes off."""

from sokoscope.solver.engine.codes import NONE, SET_BITS
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.terrain.bipartite import BipartiteMatching
from sokoscope.solver.engine.terrain.lone_box import LoneBox


class FrozenBoxes:
    """After `find_frozen`, they are `boxes[:count]`, and `frozen` flags their squares."""

    def __init__(self, position: WorkingPosition) -> None:
        self.position = position
        self.board = self.position.board
        self.boxes = self.board.arena.ints(self.board.goal_count)
        self.frozen = self.board.arena.flags(self.board.size)
        self.count = 0

    def find_frozen(self) -> int:
        """Take all boxes on goals, and drop those that could slide. Return a key for the rest."""
        boxes, frozen = self.boxes, self.frozen
        for index in range(self.count):
            frozen[boxes[index]] = False
        count = 0
        for number in range(self.position.box_count):
            box = self.position.boxes[number]
            if self.board.goal[box]:
                boxes[count], frozen[box] = box, True
                count += 1
        before = NONE
        while count != before:
            before, count = count, 0
            for index in range(before):
                box = boxes[index]
                frozen[box] = self._is_held(box, 1) and self._is_held(box, self.board.stride)
                boxes[count] = box
                count += frozen[box]
        self.count = count
        key = self.board.player_keys[0]
        for index in range(count):
            key ^= self.board.box_keys[boxes[index]]
        return key

    def _is_held(self, square: int, offset: int) -> bool:
        floor, live, frozen = self.board.floor, self.board.live, self.frozen
        one, other = square - offset, square + offset
        if not floor[one] or not floor[other] or frozen[one] or frozen[other]:
            return True
        return not live[one] and not live[other]

    def box_list(self) -> list[int]:
        return [self.boxes[index] for index in range(self.count)]


class FrozenWalls(FrozenBoxes):
    """Keeps `live` true to the loaded position. Tables are remembered by the frozen set's key."""

    def __init__(self, position: WorkingPosition, lone: LoneBox) -> None:
        super().__init__(position)
        self.lone = lone
        arena, size = self.board.arena, self.board.size
        self.matching = BipartiteMatching(arena)
        self.goals = self.board.goal_list()
        self.live = arena.flags(size)
        self.slots = min(2048, 2**19 // size + 1)
        self.keys = arena.longs(self.slots)
        self.marks = arena.longs(self.slots * size)  # the goals that each square leads to
        self.key = NONE
        self.offset = 0

    def update(self) -> None:
        key = self.find_frozen()
        if key == self.key:
            return
        size, slot = self.board.size, key % self.slots
        offset = slot * size
        if self.keys[slot] != key:
            self.lone.wall_off(self.box_list())
            self.lone.spread(self.goals, True)
            self.keys[slot] = key
            for square in range(size):
                self.marks[offset + square] = self.lone.marks[square]
        for square in range(size):
            self.live[square] = self.marks[offset + square] != 0
        self.key, self.offset = key, offset

    def can_be_matched(self) -> bool:
        """Whether the other boxes can still each reach a goal of their own."""
        self.matching.clear()
        for number in range(self.position.box_count):
            box = self.position.boxes[number]
            if self.frozen[box]:
                continue
            goals = self.marks[self.offset + box]
            if not goals or (self.board.goal_count <= SET_BITS and not self.matching.add(goals)):
                return False
        return True
