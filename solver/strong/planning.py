"""Reads a packing and parking plan off a backward search."""

from sokoscope.solver.engine.aims.plan import Plan, Step
from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.macro.fess import Fess
from sokoscope.solver.strong.toolkit import Toolkit


def read_plan(kit: Toolkit, planner: Fess) -> Plan:
    """Boxes that the planner could not take away are to be put in place first, in any order."""
    size = kit.board.size
    leftovers = [box for box in planner.nodes.describe(planner.best_node)[1] if box < size]
    steps: list[Step] = []
    for source, target, _, _ in reversed(planner.line(planner.best_node)):
        origin = NONE if target >= size else target
        if steps and steps[-1][1] == origin:  # the same box again
            origin = steps.pop()[0]
        if origin != source:
            steps.append((origin, source))
    return Plan(kit.lone, [(NONE, box) for box in leftovers] + steps, len(leftovers))
