"""The moves that are worth trying from a position: pushes forward, and pulls backward."""

from sokoscope.solver.engine.codes import BOX, FREE, NONE
from sokoscope.solver.engine.deadlocks.freeze import Freeze
from sokoscope.solver.engine.optimal.corridors import Corridors
from sokoscope.solver.engine.optimal.matching import Matching
from sokoscope.solver.engine.terrain.areas import Areas
from sokoscope.solver.engine.terrain.forced import ForcedCorral
from sokoscope.solver.engine.workbench import Workbench

DEAREST_CORRALS = 1 << 20


class Pulls:
    """Move number n takes box number `box[n]` a `length[n]` of squares in `direction[n]`."""

    def __init__(self, areas: Areas) -> None:
        self.areas = areas
        self.position = self.areas.position
        self.board = self.position.board
        self.box = self.board.arena.ints(4 * self.board.goal_count)
        self.direction = self.board.arena.ints(4 * self.board.goal_count)
        self.length = self.board.arena.ints(4 * self.board.goal_count)
        self.count = 0

    def find(self) -> bool:
        """The loaded position must have been matched, and the player's area found."""
        self.count = 0
        for box in range(self.position.box_count):
            for direction in range(4):
                offset = self.board.step[direction]
                to = self.position.boxes[box] + offset
                if self.areas.label[to] == 1 and self.position.cells[to + offset] == FREE:
                    self._add(box, direction, 1)
        return True

    def _add(self, box: int, direction: int, length: int) -> None:
        self.box[self.count] = box
        self.direction[self.count] = direction
        self.length[self.count] = length
        self.count += 1


class Pushes(Pulls):
    """Each rule keeps the first move of some shortest solution, and only one applies at a time."""

    def __init__(self, areas: Areas, matching: Matching, without: frozenset[str]) -> None:
        super().__init__(areas)
        self.matching = matching
        stances = self.matching.costs.stances
        self.corridors = Corridors(stances, "gates" not in without, "tunnels" not in without)
        self.corral = None if "pi-corrals" in without else ForcedCorral(areas)
        self.freeze = Freeze(Workbench(self.position))

    def find(self) -> bool:
        self.count = 0
        if self._pass_gate() or self._enter_corral():
            return True
        for box in range(self.position.box_count):
            for direction in range(4):
                if self._can_start(box, direction):
                    self._try(box, direction, self._run_length(box, direction))
        return True

    def _pass_gate(self) -> bool:
        for box in range(self.position.box_count):
            direction = self.corridors.gate[self.matching.stance[box]]
            if direction != NONE and self._can_start(box, direction):
                return self._try(box, direction, 1)
        return False

    def _enter_corral(self) -> bool:
        if self.corral is None:
            return False
        self.areas.find_other_areas()
        boxes, corrals = self.position.box_count, self.areas.count - 1
        if not corrals or corrals * boxes * boxes > DEAREST_CORRALS:
            return False
        self.board.deadline.spend(self.board.floor_count + corrals * (20 + 3 * boxes))
        if self.corral.find() == NONE:
            return False
        for box in range(boxes):
            for direction in range(4):
                if self.corral.allowed[self.position.boxes[box]] >> direction & 1:
                    self._try(box, direction, 1)
        return True

    def _can_start(self, box: int, direction: int) -> bool:
        return self.areas.label[self.position.boxes[box] - self.board.step[direction]] == 1

    def _run_length(self, box: int, direction: int) -> int:
        square, length = self.position.boxes[box], 1
        while self.corridors.tunnel[4 * square + direction]:
            square += self.board.step[direction]
            if self.position.cells[square] != FREE:
                break
            length += 1
        return length

    def _try(self, box: int, direction: int, length: int) -> bool:
        cells, source = self.position.cells, self.position.boxes[box]
        to = source + length * self.board.step[direction]
        if cells[to] == FREE and self.board.live[to]:
            cells[source], cells[to] = FREE, BOX
            is_frozen = self.freeze.fires(to)
            cells[source], cells[to] = BOX, FREE
            if not is_frozen:
                self._add(box, direction, length)
        return True
