"""Lets an estimate be any number, while a node keeps it in one small integer."""

import math

from sokoscope.solver.engine.codes import INFINITE
from sokoscope.solver.engine.memory import Arena

LARGEST = 1e9
"""A finite estimate is held to this size, which is just below INFINITE."""
BYTES_EACH = 120


class Fractions:
    """A packed estimate is the estimate itself, if that is whole and not negative.

    Any other is listed here, and packed as minus its place in the list, counting from 1. So the
    built-in heuristics pay nothing for the fractions of a learned one.
    """

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.values: list[float] = []
        self.places: dict[float, int] = {}

    def pack(self, estimate: float) -> int:
        if 0 <= estimate <= INFINITE:
            whole = int(estimate)
            if whole == estimate:
                return whole
        if estimate == math.inf:
            return INFINITE
        estimate = max(-LARGEST, min(estimate, LARGEST))
        if estimate not in self.places:
            self.arena.charge(BYTES_EACH)
            self.values.append(estimate)
            self.places[estimate] = len(self.values)
        return -self.places[estimate]

    def unpack(self, packed: int) -> float:
        if packed >= 0:
            return packed
        return self.values[-packed - 1]
