"""A packing and parking plan, and the tables that a search needs in order to follow it."""

from sokoscope.solver.engine.codes import INFINITE
from sokoscope.solver.engine.terrain.lone_box import LoneBox
from sokoscope.solver.engine.walk import Walk

Step = tuple[int, int]
"""(origin, destination). An origin of NONE means any box."""


class Plan:
    """Each table has a row of squares for each stage: the number of steps done.

    The first `leftovers` steps may be done in any order.
    """

    def __init__(self, lone: LoneBox, steps: list[Step], leftovers: int) -> None:
        self.lone = lone
        self.board = self.lone.board
        self.steps = steps
        self.length = len(steps)
        self.leftovers = leftovers
        arena, cells = self.board.arena, (self.length + 1) * self.board.size
        self.origin = arena.ints(self.length)
        self.destination = arena.ints(self.length)
        self.filled = arena.flags(cells)
        self.doomed = arena.flags(cells)  # out of plan: about to be cut off from what remains
        self.escape = arena.ints(cells)  # pushes outward from those squares
        self.nearness = arena.ints(cells)  # steps from the next destination
        occupied: set[int] = set()
        for stage, (origin, destination) in enumerate(steps):
            self.origin[stage], self.destination[stage] = origin, destination
            occupied = occupied - {origin} | {destination}
            for square in occupied:
                self.filled[(stage + 1) * self.board.size + square] = True
        self._find_doomed()
        self._measure_nearness()

    def _walls(self, stage: int) -> list[int]:
        """The squares whose boxes are in place for good."""
        vacated = {origin for origin, _ in self.steps[stage:]}
        filled = range(stage * self.board.size, (stage + 1) * self.board.size)
        squares = [at % self.board.size for at in filled if self.filled[at]]
        return [square for square in squares if square not in vacated]

    def _find_doomed(self) -> None:
        size, zones = self.board.size, []
        for stage in range(self.length):
            self.lone.wall_off(self._walls(stage))
            self.lone.measure([destination for _, destination in self.steps[stage:]], True)
            cut_off = [at for at in range(size) if self.lone.distance[at] == INFINITE]
            zones.append({at for at in cut_off if self.board.live[at] and not self.lone.cells[at]})
        for stage in range(self.length):
            # An area must be emptied before the step that seals it, so look ahead to that step.
            zone = next((later for later in zones[stage:] if later - zones[stage]), zones[stage])
            doomed = [square for square in zone if not self.filled[stage * size + square]]
            self.lone.wall_off(self._walls(stage))
            self.lone.measure(doomed, False)
            for square in doomed:
                self.doomed[stage * size + square] = True
            for at in range(size):
                self.escape[stage * size + at] = self.lone.distance[at]

    def _measure_nearness(self) -> None:
        self.lone.wall_off([])
        walk = Walk(self.lone.position)
        for stage in range(self.length):
            walk.flood(self.destination[stage])
            for square in range(self.board.size):
                self.nearness[stage * self.board.size + square] = walk.steps_to(square)
