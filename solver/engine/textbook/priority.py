"""The number f that an algorithm orders or bounds its nodes by."""

from sokoscope.solver.engine.codes import INFINITE, LAST_PRIORITY, WHOLE
from sokoscope.solver.engine.textbook.fractions import Fractions


class Priority:
    """A weighted sum. The weights are in hundredths, so that sums which are equal do tie."""

    def __init__(self, fractions: Fractions, g: float = 0, h: float = 0, depth: float = 0) -> None:
        self.fractions = fractions
        self.g_weight = round(g * WHOLE)
        self.h_weight = round(h * WHOLE)
        self.depth_weight = round(depth * WHOLE)

    def of(self, g: int, h: int, depth: int) -> float:
        """`h` is packed."""
        if h == INFINITE:
            return LAST_PRIORITY
        if h >= 0:
            return self.hundredths(g, h, depth) / float(WHOLE)
        weighted = self.fractions.unpack(h) * (self.h_weight / float(WHOLE))
        return self.hundredths(g, 0, depth) / float(WHOLE) + weighted

    def hundredths(self, g: int, h: int, depth: int) -> int:
        """For a whole `h`."""
        if h == INFINITE:
            return LAST_PRIORITY
        return g * self.g_weight + h * self.h_weight + depth * self.depth_weight

    def least_cost(self, priority: float) -> int:
        """What any solution must cost, once no waiting node has a lower priority than this."""
        if priority == LAST_PRIORITY or priority <= 0:
            return 0
        # Some waiting node is on a cheapest path, and its g + h is at most that path's cost.
        weight = max(self.g_weight, self.h_weight, WHOLE)
        nearest = int(priority * WHOLE + 0.5)  # so that no rounding error raises the bound
        return (nearest + weight - 1) // weight
