"""The moves that are worth trying from a position: pushes forward, and pulls backward."""

from sokoscope.solver.engine.codes import BOX, FREE, NONE
from sokoscope.solver.engine.context import Context
from sokoscope.solver.engine.deadlocks.freeze import Freeze
from sokoscope.solver.engine.optimal.tunnels import Tunnels
from sokoscope.solver.engine.terrain.areas import PLAYER_AREA, Areas
from sokoscope.solver.engine.terrain.pi_corral import PiCorral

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

    def find(self) -> None:
        """The player's area must have been found."""
        self.count = 0
        for box in range(self.position.box_count):
            for direction in range(4):
                offset = self.board.step[direction]
                to = self.position.boxes[box] + offset
                if self.areas.label[to] == PLAYER_AREA and self.position.cells[to + offset] == FREE:
                    self._add(box, direction, 1)

    def _add(self, box: int, direction: int, length: int) -> None:
        self.box[self.count] = box
        self.direction[self.count] = direction
        self.length[self.count] = length
        self.count += 1


class Pushes(Pulls):
    """Each rule keeps the first move of some shortest solution, and only one applies at a time."""

    def __init__(self, areas: Areas, without: frozenset[str]) -> None:
        super().__init__(areas)
        self.tunnels = None if "tunnels" in without else Tunnels(self.position)
        self.corral = None if "pi-corrals" in without else PiCorral(areas)
        self.freeze = Freeze(Context(self.position))

    def find(self) -> None:
        self.count = 0
        if self._find_pi_corral_pushes():
            return
        for box in range(self.position.box_count):
            square = self.position.boxes[box]
            for direction in range(4):
                if self.areas.label[square - self.board.step[direction]] != PLAYER_AREA:
                    continue
                length = 1 if self.tunnels is None else self.tunnels.run_length(square, direction)
                self._add_unless_dead(box, direction, length)

    def _find_pi_corral_pushes(self) -> bool:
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
                    self._add_unless_dead(box, direction, 1)
        return True

    def _add_unless_dead(self, box: int, direction: int, length: int) -> None:
        cells, source = self.position.cells, self.position.boxes[box]
        to = source + length * self.board.step[direction]
        if cells[to] == FREE and self.board.live[to]:
            cells[source], cells[to] = FREE, BOX
            is_frozen = self.freeze.fires(to)
            cells[source], cells[to] = BOX, FREE
            if not is_frozen:
                self._add(box, direction, length)
