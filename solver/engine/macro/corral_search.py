"""A small macro search that tries to open each fenced-off area, with only the boxes around it.

A box is taken away as soon as it can leave the zone: what is still fenced off, and the squares
around that. Fewer boxes only make a position easier, so a search that runs dry is a deadlock.
"""

from sokoscope.solver.engine.codes import BOX, FREE, INFINITE, NONE
from sokoscope.solver.engine.macro.moves import MacroMoves
from sokoscope.solver.engine.position import Position
from sokoscope.solver.engine.terrain.areas import Areas

MOST_BOXES = 24
MOST_STATES = 4096
FIRST_BUDGET = 16
REMEMBERED = 1 << 17

# Any other verdict is "unknown", and counts how often the question has been asked.
DEAD, ALIVE = -2, -1


class CorralSearch:
    def __init__(self, areas: Areas) -> None:
        self.areas = areas
        self.position = self.areas.position
        self.board = self.position.board
        self.sandbox = Position(self.board)
        self.sandbox_areas = Areas(self.sandbox)
        self.moves = MacroMoves(self.sandbox_areas, False)
        arena = self.board.arena
        self.chosen = arena.longs(self.board.size)
        self.zone = arena.longs(self.board.size)
        self.visit = self.zone_visit = self.count = self.expanded = self.area = 0
        self.states = arena.shorts(MOST_STATES * MOST_BOXES)
        self.sizes = arena.ints(MOST_STATES)
        self.players = arena.ints(MOST_STATES)
        self.ranks = arena.ints(MOST_STATES)
        self.keys = arena.longs(MOST_STATES)
        self.questions = arena.longs(REMEMBERED)
        self.verdicts = arena.ints(REMEMBERED)

    def finds_deadlock(self) -> bool:
        """The areas must have been found."""
        for area in range(2, self.areas.count + 1):
            if self._is_dead(area):
                return True
        return False

    def _is_dead(self, area: int) -> bool:
        if not self._gather(area):
            return False
        self.area = area
        self._load(0)
        keys = self.board.player_keys
        inside = self.areas.squares[self.areas.ends[area - 1]]
        key = self.sandbox.key ^ keys[self.sandbox_areas.player_first] ^ (keys[inside] >> 1)
        slot = key & (REMEMBERED - 1)
        if self.questions[slot] != key:
            self.questions[slot], self.verdicts[slot] = key, 0
        asked = self.verdicts[slot]
        if asked >= 0:
            self.verdicts[slot] += 1
            # A question that keeps coming back earns a larger search.
            if asked == 0 or (asked >= 2 * FIRST_BUDGET and not asked & (asked - 1)):
                self.verdicts[slot] = self._search(max(asked, FIRST_BUDGET)) or asked + 1
        return self.verdicts[slot] == DEAD

    def _gather(self, area: int) -> bool:
        """Make state 0: the boxes around the area, and those that touch them."""
        areas, stride = self.areas, self.board.stride
        self.visit += 1
        self.sizes[0] = 0
        self.players[0] = self.position.player
        for index in range(areas.ends[area - 1], areas.ends[area]):
            for row in range(-1, 2):
                for column in range(-1, 2):
                    self._choose(areas.squares[index] + row * stride + column)
        fence = self.sizes[0]
        for number in range(fence):
            for direction in range(4):
                self._choose(self.states[number] + self.board.step[direction])
        return fence < MOST_BOXES

    def _choose(self, square: int) -> None:
        is_new = self.position.cells[square] == BOX and self.chosen[square] != self.visit
        if is_new and self.sizes[0] < MOST_BOXES:
            self.chosen[square] = self.visit
            self.states[self.sizes[0]] = square
            self.sizes[0] += 1

    def _load(self, state: int) -> None:
        self.sandbox.resize(self.sizes[state])
        self.sandbox.load(self.states, state * MOST_BOXES, self.players[state])
        self.sandbox_areas.find_player_area()
        self.board.deadline.work += 4 * self.board.floor_count

    def _search(self, budget: int) -> int:
        """DEAD, ALIVE, or 0 if the budget runs out."""
        self.count = 1
        self.expanded = self.ranks[0] = 0
        while (state := self._most_open_state()) != NONE:
            self.board.deadline.spend(self.count)
            self._load(state)
            if self._is_repeat():
                continue
            self.sandbox_areas.find_other_areas()
            while True:
                if not self._mark_zone():
                    return ALIVE
                leaving = self._leaving_box()
                if leaving == NONE:
                    break
                self._remove(leaving)
            if self.expanded > budget or not self._add_children():
                return 0
        return DEAD

    def _most_open_state(self) -> int:
        best = 0
        for state in range(1, self.count):
            if self.ranks[state] < self.ranks[best]:
                best = state
        if self.ranks[best] == INFINITE:
            return NONE
        self.ranks[best] = INFINITE
        return best

    def _is_repeat(self) -> bool:
        key = self.sandbox.key ^ self.board.player_keys[self.sandbox_areas.player_first]
        for earlier in range(self.expanded):
            if self.keys[earlier] == key:
                return True
        self.keys[self.expanded] = key
        self.expanded += 1
        return False

    def _mark_zone(self) -> bool:
        """False if nothing is fenced off any more, or nothing there is left to do."""
        areas, cells, goal = self.sandbox_areas, self.sandbox.cells, self.board.goal
        self.zone_visit += 1
        has_work = False
        for index in range(areas.ends[1], areas.ends[areas.count]):
            centre = areas.squares[index]
            if self.areas.label[centre] != self.area and self.chosen[centre] != self.visit:
                continue
            has_work = has_work or goal[centre] != 0
            for row in range(-1, 2):
                for column in range(-1, 2):
                    square = centre + row * self.board.stride + column
                    self.zone[square] = self.zone_visit
                    has_work = has_work or (cells[square] == BOX and not goal[square])
        return has_work

    def _leaving_box(self) -> int:
        """A box that can get out of the zone or, with all the moves listed, NONE."""
        moves, step = self.moves, self.board.step
        for number in range(self.sandbox.box_count):  # one push is much cheaper to find
            box = self.sandbox.boxes[number]
            for side in range(4):
                if self.sandbox_areas.label[box + step[side]] == 1:
                    to = moves.next_square(box, side)
                    if to != NONE and self.zone[to] != self.zone_visit:
                        self.sandbox.carry(number, to)
                        frozen = moves.freeze.fires(to)
                        self.sandbox.undo()
                        if not frozen:
                            return number
        moves.count = 0
        for number in range(self.sandbox.box_count):
            first = moves.count
            if moves.lift(number):
                moves.put_back()
            for move in range(first, moves.count):
                if self.zone[moves.target[move]] != self.zone_visit:
                    return number
        return NONE

    def _remove(self, number: int) -> None:
        sandbox = self.sandbox
        sandbox.cells[sandbox.boxes[number]] = FREE
        sandbox.box_count -= 1
        sandbox.boxes[number] = sandbox.boxes[sandbox.box_count]
        self.sandbox_areas.find()
        self.board.deadline.work += 5 * self.board.floor_count

    def _add_children(self) -> bool:
        moves, size = self.moves, self.sandbox.box_count
        if self.count + moves.count > MOST_STATES:
            return False
        for move in range(moves.count):
            offset = self.count * MOST_BOXES
            for number in range(size):
                self.states[offset + number] = self.sandbox.boxes[number]
            self.states[offset + moves.box[move]] = moves.target[move]
            self.sizes[self.count] = size
            self.players[self.count] = moves.player(move)
            self.ranks[self.count] = moves.regions[move] * MOST_BOXES + size
            self.count += 1
        return True
