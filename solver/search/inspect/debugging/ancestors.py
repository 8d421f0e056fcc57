"""A position, and states from which pushes lead to it."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import NONE, Array
from sokoscope.solver.engine.hash_tables import NodeTable
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.recorded.bit_region import BitRegion
from sokoscope.solver.engine.textbook.loop import BestFirstLoop


class Ancestors:
    """An entry is a state: the boxes, and the first square of the player's region.

    Entry 0 is the position. Each other has a push, from `source` to `target`, that leads to the
    entry `toward`, which is one push nearer. The row after the last holds a draft.
    """

    def __init__(self, board: Board, boxes: list[int], player: int) -> None:
        self.board = board
        arena = self.board.arena
        self.width = len(boxes)
        self.count = self.capacity = self.pulled = 0
        self.unreachable = False
        self.boxes = arena.shorts(0)
        self.first = arena.shorts(0)
        self.source = arena.shorts(0)
        self.target = arena.shorts(0)
        self.toward = arena.ints(0)
        self.distance = arena.ints(0)
        self.table = NodeTable(arena)
        self.table.clear()
        self.region = BitRegion(board)
        self.position = WorkingPosition(board)
        self.position.resize(self.width)
        self.pulling_region = BitRegion(board)
        self._reserve(1)
        self.add(boxes, player, NONE, 0, 0)

    def entry_of(self, boxes: list[int], player: int) -> int:
        """Or NONE. The boxes are in reading order."""
        for number in range(self.width):
            self.boxes[self.count * self.width + number] = boxes[number]
        return self.find(self.boxes, self.count * self.width, player)

    def add(self, boxes: list[int], player: int, toward: int, source: int, target: int) -> int:
        """Return its entry. A state that has one already keeps its way."""
        self._reserve(1)
        entry = self.entry_of(boxes, player)
        return self._keep_draft(player, toward, source, target) if entry == NONE else entry

    def pull(self, entries: int) -> None:
        """Go on breadth-first: add every state that is one push before so many more entries."""
        for _ in range(entries):
            if self.pulled == self.count:
                return
            self._reserve(4 * self.width)
            self._pull_from(self.pulled)
            self.pulled += 1

    def find(self, states: Array, offset: int, player: int) -> int:
        """The entry with these boxes and the player's region, or NONE."""
        key, first = 0, NONE
        for number in range(self.width):
            key ^= self.board.box_keys[states[offset + number]]
        entry = self.table.first(key)
        while entry != NONE:
            if self._has_boxes(entry, states, offset):
                if first == NONE:
                    self.region.flood(states, offset, self.width, player)
                    first = self.region.first()
                if self.first[entry] == first:
                    break
            entry = self.table.next()
        return entry

    def find_successor(self, search: BestFirstLoop, move: int) -> int:
        """As `find`, for a move of the latest expansion. All boards of a level have one key."""
        if self.table.first(search.moves.zobrist_key(move, 0) ^ self.board.player_keys[0]) == NONE:
            return NONE
        search.moves.play(move)
        search.position.write_boxes(self.boxes, self.count * self.width)
        search.position.undo()
        return self.find(self.boxes, self.count * self.width, search.moves.entered[move])

    def boxes_of(self, entry: int) -> list[int]:
        return [self.boxes[entry * self.width + number] for number in range(self.width)]

    def pushes_from(self, entry: int) -> list[tuple[int, int]]:
        """(source, target) for each push on the way to the position."""
        pushes = []
        while entry:
            pushes.append((self.source[entry], self.target[entry]))
            entry = self.toward[entry]
        return pushes

    def _pull_from(self, entry: int) -> None:
        position, region = self.position, self.pulling_region
        position.load(self.boxes, entry * self.width, self.first[entry])
        region.flood(self.boxes, entry * self.width, self.width, self.first[entry])
        for number in range(self.width):
            target = position.boxes[number]
            for direction in range(4):
                source = target - self.board.step[direction]
                player = source - self.board.step[direction]
                if region.has(source) and region.has(player):
                    position.carry(number, source)
                    position.write_boxes(self.boxes, self.count * self.width)
                    position.undo()
                    if self.find(self.boxes, self.count * self.width, player) == NONE:
                        self._keep_draft(player, entry, source, target)

    def _keep_draft(self, player: int, toward: int, source: int, target: int) -> int:
        """Which `find` has just failed to find."""
        entry = self.count
        self.count += 1
        self.table.put(entry)
        self.region.flood(self.boxes, entry * self.width, self.width, player)
        self.first[entry] = self.region.first()
        self.source[entry] = source
        self.target[entry] = target
        self.toward[entry] = toward
        self.distance[entry] = 0 if toward == NONE else self.distance[toward] + 1
        return entry

    def _has_boxes(self, entry: int, states: Array, offset: int) -> bool:
        for number in range(self.width):
            if self.boxes[entry * self.width + number] != states[offset + number]:
                return False
        return True

    def _reserve(self, more: int) -> None:
        arena, needed = self.board.arena, self.count + more + 1
        while 2 * needed > self.table.mask:
            self.table.grow()
        if needed > self.capacity:
            capacity = needed + needed // 2
            self.boxes = arena.resize_shorts(self.boxes, capacity * self.width)
            self.first = arena.resize_shorts(self.first, capacity)
            self.source = arena.resize_shorts(self.source, capacity)
            self.target = arena.resize_shorts(self.target, capacity)
            self.toward = arena.resize_ints(self.toward, capacity)
            self.distance = arena.resize_ints(self.distance, capacity)
            self.capacity = capacity
