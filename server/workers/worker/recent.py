"""The steps round a run's place, kept so that going back to one needs no replay."""

from dataclasses import dataclass

from sokoscope.server.protocol import Frame
from sokoscope.solver.search.inspect.timeline import Timeline
from sokoscope.solver.search.inspect.views import Statistics, TreeChunk
from sokoscope.solver.search.snapshot import Node

FRONTIER_NODES = 24
"""As many as the page lists."""
_MOST_STEPS = 100
_MOST_JSON_BYTES = 2 * 2**20
_BYTES_A_JSON_BYTE = 8
_QUICK_REPLAY_SECONDS = 0.05


@dataclass(frozen=True)
class KeptStep:
    """What the page's tabs show of one step."""

    frame: Frame
    frontier: list[Node]
    statistics: Statistics
    empty_tree: TreeChunk
    """It has no nodes, but says how many there were."""


class Recent:
    def __init__(self) -> None:
        self.moments: dict[int, KeptStep] = {}
        self.frame_bytes = 1
        """Of a typical frame. The larger they are, the fewer are kept."""

    @property
    def capacity(self) -> int:
        return min(_MOST_STEPS, _MOST_JSON_BYTES // self.frame_bytes)

    @property
    def memory(self) -> int:
        return len(self.moments) * self.frame_bytes * _BYTES_A_JSON_BYTE

    def wants(self, search: Timeline) -> bool:
        whole = search.status == "searching" and not search.midway
        return whole and search.seconds > _QUICK_REPLAY_SECONDS and search.step not in self.moments

    def keep(self, search: Timeline, frame: Frame) -> None:
        """Those furthest from it make room."""
        self.moments[search.step] = KeptStep(
            frame, search.frontier(FRONTIER_NODES), search.statistics(), search.tree(0, 0)
        )
        while len(self.moments) > self.capacity:
            del self.moments[max(self.moments, key=lambda step: abs(step - search.step))]
