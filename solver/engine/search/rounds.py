"""Algorithms that start over: iterative deepening, and A* followed by weighted A*."""

from sokoscope.solver.engine.codes import (
    LAST_PRIORITY,
    NONE,
    OVER_THRESHOLD,
    WHOLE,
    OutOfMemoryError,
)
from sokoscope.solver.engine.search.loop import Loop

PROOF_WORK = 30_000_000  # successors times boxes: a few seconds of A*
FALLBACK_WEIGHT = 3


class Deepening(Loop):
    """Depth-first rounds under a threshold on depth (iddfs) or on g + h (idastar)."""

    def _start_round(self) -> bool:
        self.next_threshold = LAST_PRIORITY
        if self.threshold == NONE:
            self.position.arrange(self.board.start_boxes, self.board.start_player)
            self.threshold = self.priority.of(0, self.judge.examine(), 0)
        return Loop._start_round(self)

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
        return Loop._stage_of(self, node)

    def _proved_priority(self, node: int) -> int:
        return self.threshold


class ProofThenAny(Loop):
    """A* for a counted amount of work, then weighted A* from the start. The bound is kept."""

    def reset(self) -> None:
        self.priority.h_weight = WHOLE
        Loop.reset(self)

    def run(self, budget: int) -> None:
        before = self.expanded
        try:
            Loop.run(self, budget)
        except OutOfMemoryError:
            if self.priority.h_weight != WHOLE:
                raise
            self._give_up_proof()
            Loop.run(self, budget - (self.expanded - before))

    def _next_node(self) -> int:
        if self.priority.h_weight == WHOLE and self.generated * self.nodes.width > PROOF_WORK:
            self._give_up_proof()
        return Loop._next_node(self)

    def _give_up_proof(self) -> bool:
        self.priority.h_weight = FALLBACK_WEIGHT * WHOLE
        return self._start_round()
