"""Iterative deepening."""

from sokoscope.solver.engine.codes import LAST_PRIORITY, NONE, OVER_THRESHOLD
from sokoscope.solver.engine.textbook.loop import BestFirstLoop


class DeepeningLoop(BestFirstLoop):
    """Depth-first rounds under a threshold on depth (iddfs) or on g + h (idastar)."""

    def _start_round(self) -> bool:
        self.next_threshold = LAST_PRIORITY
        if self.threshold == NONE:
            self.position.arrange(self.board.start_boxes, self.board.start_player)
            self.threshold = self.priority.of(0, self.judge.examine(), 0)
        return BestFirstLoop._start_round(self)

    def _next_round(self) -> bool:
        if not self.over_threshold:
            return False
        self.threshold = self.next_threshold
        return self._start_round()

    def _stage_of(self, node: int) -> int:
        # Bounded by depth, a node at the threshold is tested, but its successors would be over.
        reach = self._priority_of(node) + self.priority.depth_weight
        if reach > self.threshold and not (self.priority.depth_weight and self.nodes.is_goal(node)):
            self.next_threshold = min(self.next_threshold, reach)
            self.over_threshold += 1
            return OVER_THRESHOLD
        return BestFirstLoop._stage_of(self, node)

    def _proved_priority(self, node: int) -> int:
        return self.threshold
