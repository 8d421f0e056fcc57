"""All that the server knows of a search. opening.py makes one from what names it."""

from typing import Literal, Protocol

from sokoscope.solver.model.level import Level
from sokoscope.solver.search.inspect.views import (
    Layout,
    NodeDetail,
    Route,
    Sample,
    Statistics,
    TreeChunk,
)
from sokoscope.solver.search.offer import Offer
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.snapshot import Node, Snapshot, Status
from sokoscope.solver.slices import Slices

Event = Literal["next-f", "next-pruning"]


class CloseUps(Protocol):
    """Views of the present step. A search that keeps no nodes inherits the empty ones."""

    def history(self) -> list[Sample]:
        """A few hundred samples at most, of which the last is of this step."""

    def routes(self) -> list[Route]:
        """The estimate of the shown node, box by box."""
        return []

    def frontier(self, limit: int) -> list[Node]:
        """The nodes that leave next, in that order."""
        return []

    def inspect(self, node_id: int) -> NodeDetail | None:
        """None if the node is not recorded."""
        return None

    def solution_path(self) -> list[int]:
        """The ids from the start to the goal, once it is solved."""
        return []

    def tree(self, first: int, limit: int) -> TreeChunk:
        return TreeChunk(first, [], [], [], [], [], available=0, truncated=False)

    def statistics(self) -> Statistics:
        return Statistics([], 1, [], 1, [], 1, 1, [])


class Timeline(CloseUps, Protocol):
    """A sequence of steps, which is the same each time that it is gone through.

    It stands at one step, and all that it tells is about that step. It only goes forward, or back
    to the start: the worker builds pacing and stepping back on that. Whether it works the steps
    out or reads them from a record, nobody can tell.
    """

    level: Level
    settings: Settings
    """Those in force, which may differ from those that were asked for."""
    seconds: float
    """The time that it took to get here. The longer, the more steps the worker keeps."""

    @property
    def step(self) -> int:
        """How many nodes have been expanded. The end of the search adds none."""

    @property
    def status(self) -> Status: ...

    @property
    def midway(self) -> bool:
        """Whether time ran out inside this step. `run(0)` goes on with it."""

    @property
    def memory(self) -> int:
        """Bytes, which count toward the server's budget."""

    def offer(self) -> Offer:
        """Like the layout, it is the same at every step."""

    def layout(self) -> Layout: ...

    def run(self, expansions: int | None = None, *, seconds: float | None = None) -> Status:
        """Go on to the end, or for at most so many steps or seconds."""

    def run_until(self, event: Event, *, seconds: float) -> bool:
        """Go on to the next such step. Whether it, or the end, came within the time."""

    def rewind(self) -> None:
        """Go back to step 0."""

    def peek(self) -> Slices[int | None]:
        """The id of the node that the next step takes, if any. The timeline does not move."""

    def snapshot(self) -> Snapshot: ...

    def best_solution(self) -> str | None:
        """As LURD. There may be one long before the end, or when a limit stops the search."""

    def result(self) -> Result | None:
        """None until the end."""
