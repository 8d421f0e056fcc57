"""Boxes that compete for too few goals."""

from sokoscope.solver.engine.codes import INFINITE
from sokoscope.solver.engine.deadlocks.base import Rule
from sokoscope.solver.engine.workbench import Workbench


class NoMatching(Rule):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.whole_board = True
        self.assignment = bench.assignment

    def fires(self, square: int) -> bool:
        return self.assignment.cost() == INFINITE

    def culprits(self, square: int) -> list[int]:
        return self.assignment.crowded_boxes()
