"""What can be asked of any watched search. The strong algorithms keep no tree to look into."""

from typing import Literal, Protocol

from sokoscope.solver.search.inspect.views import NodeDetail, Route, Sample, Statistics, TreeChunk
from sokoscope.solver.search.snapshot import Node

Event = Literal["next-f", "next-pruning"]


class Inspector(Protocol):
    """Is put on a driver just before that is reset, and lasts until the next reset."""

    stop_at: Event | None

    @property
    def stopped(self) -> bool:
        """Whether the latest step was the event to stop at."""

    def run(self, budget: int) -> None:
        """Run the driver, recording."""

    def history(self) -> list[Sample]: ...

    def routes(self) -> list[Route]:
        """The estimate of the shown node."""
        return []

    def frontier(self, limit: int) -> list[Node]:
        return []

    def inspect(self, node_id: int) -> NodeDetail | None:
        """None if the node is not recorded."""
        return None

    def interim_solution(self) -> str | None:
        """The moves of the best solution that is in hand before the search ends."""
        return None

    def solution_path(self) -> list[int]:
        return []

    def tree(self, first: int, limit: int) -> TreeChunk:
        return TreeChunk(first, [], [], [], [], [], available=0, truncated=False)

    def statistics(self) -> Statistics:
        return Statistics([], 1, [], 1, [], 1, 1, [])
