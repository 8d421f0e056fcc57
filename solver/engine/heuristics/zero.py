"""The estimate that knows nothing, with which A* is uniform cost."""

from sokoscope.solver.engine.heuristics.base import Heuristic


class Zero(Heuristic):
    name = "zero"
    label = "Zero"
    description = "No estimate at all."
    admissible = True
