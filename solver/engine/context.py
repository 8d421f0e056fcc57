"""What heuristics and rules are built from."""

from functools import cached_property

from sokoscope.solver.engine.assignment import Assignment
from sokoscope.solver.engine.distances import GoalDistances
from sokoscope.solver.engine.position import WorkingPosition


class Context:
    """A position, and the costly tables that are built only if something asks for them."""

    def __init__(self, position: WorkingPosition) -> None:
        self.position = position

    @cached_property
    def distances(self) -> GoalDistances:
        return GoalDistances(self.position.board)

    @cached_property
    def assignment(self) -> Assignment:
        return Assignment(self.position, self.distances)
