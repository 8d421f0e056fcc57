"""The number f that an algorithm orders or bounds its nodes by."""

from sokoscope.solver.engine.codes import INFINITE, LAST_PRIORITY, WHOLE


class Priority:
    """A weighted sum, in hundredths."""

    def __init__(self, g: float = 0, h: float = 0, depth: float = 0) -> None:
        self.g_weight = round(g * WHOLE)
        self.h_weight = round(h * WHOLE)
        self.depth_weight = round(depth * WHOLE)

    def of(self, g: int, h: int, depth: int) -> int:
        if h == INFINITE:
            return LAST_PRIORITY
        return g * self.g_weight + h * self.h_weight + depth * self.depth_weight

    def least_cost(self, priority: int) -> int:
        """What any solution must cost, once no waiting node has a lower priority than this."""
        if priority == LAST_PRIORITY:
            return 0
        # Some waiting node is on a cheapest path, and its g + h is at most that path's cost.
        weight = max(self.g_weight, self.h_weight, WHOLE)
        return (priority + weight - 1) // weight
