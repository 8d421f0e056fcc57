"""Iterative deepening."""

from sokoscope.solver.engine.codes import LAST_PRIORITY, NO_PRIORITY, OVER_THRESHOLD
from sokoscope.solver.engine.textbook.loop import BestFirstLoop


class DeepeningLoop(BestFirstLoop):
    """Depth-first rounds under a threshold on f, which is the depth or, for IDA*, g + h.

    It names its base class because Cython cannot reach a C method through `super()`.
    """

    def _add_start(self) -> None:
        if self.threshold == NO_PRIORITY:
            self.threshold = self.priority.of(0, self._estimate_start(), 0)
        BestFirstLoop._add_start(self)
        self.next_threshold: float = LAST_PRIORITY

    def _start_next_round(self) -> None:
        self.threshold = self.next_threshold
        self._add_start()

    def _stage_of(self, node: int) -> int:
        # Bounded by depth, a node at the threshold is tested, but its successors would be over.
        reach = self._f_of(node) + (1 if self.priority.depth_weight else 0)
        if reach > self.threshold and not (self.priority.depth_weight and self.nodes.is_goal(node)):
            self.next_threshold = min(self.next_threshold, reach)
            self.over_threshold += 1
            return OVER_THRESHOLD
        return BestFirstLoop._stage_of(self, node)

    def _least_f_left(self, node: int) -> float:
        return self.threshold
