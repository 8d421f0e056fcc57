"""A search that records its history, and answers questions about any part of it."""

from sokoscope.solver.model.level import Level
from sokoscope.solver.model.solution import final_position, replay
from sokoscope.solver.search.driver import Driver
from sokoscope.solver.search.inspect.inspector import Event, Inspector
from sokoscope.solver.search.inspect.strong import StrongInspector
from sokoscope.solver.search.inspect.textbook import TextbookInspector
from sokoscope.solver.search.inspect.views import (
    Layout,
    NodeDetail,
    Route,
    Sample,
    Statistics,
    TreeChunk,
)
from sokoscope.solver.search.search import Search
from sokoscope.solver.search.snapshot import Node
from sokoscope.solver.search.strong.portfolio import Portfolio
from sokoscope.solver.search.textbook.driver import Textbook


class WatchedSearch(Search):
    """Watching changes nothing about the search, not even when it meets its memory limit."""

    _MEMO_SIZE = 4_000_000

    @property
    def midway(self) -> bool:
        """Whether some successors of the shown node are yet to be judged."""
        return self._midway

    def rewind(self) -> None:
        """Go back to step 0."""
        if self.step == 0 and self.status != "solved":
            return
        self._result = None
        self.seconds = 0.0
        self._allow_memory(self.settings.memory_limit / self._processes)
        self._reset()

    def run_until(self, event: Event, *, seconds: float) -> bool:
        """Whether the event, or the end, came within the time."""
        self._lens.stop_at = event
        ended = self.run(seconds=seconds) != "searching"
        self._lens.stop_at = None
        return ended or self._wants_pause()

    def layout(self) -> Layout:
        board = self._board
        live = sorted(board.live_squares(), key=lambda entry: entry[2])
        return Layout(
            dead=[board.shown(square) for square in board.dead_squares()],
            pulls=[(board.shown(at), board.shown(toward), pulls) for at, toward, pulls in live],
        )

    def history(self) -> list[Sample]:
        return self._lens.history()

    def routes(self) -> list[Route]:
        return self._lens.routes()

    def frontier(self, limit: int) -> list[Node]:
        return self._lens.frontier(limit)

    def inspect(self, node_id: int) -> NodeDetail | None:
        return self._lens.inspect(node_id)

    def position(self, node_id: int) -> Level | None:
        """The node as a level of its own."""
        detail = self.inspect(node_id)
        return final_position(replay(self.level, detail.lurd)) if detail else None

    def best_solution(self) -> str | None:
        """As LURD. A strong search may hold one long before it ends, or when a limit stops it."""
        if self._result and self._result.solution:
            return self._result.solution.lurd
        return self._lens.interim_solution()

    def solution_path(self) -> list[int]:
        return self._lens.solution_path()

    def tree(self, first: int, limit: int) -> TreeChunk:
        return self._lens.tree(first, limit)

    def statistics(self) -> Statistics:
        return self._lens.statistics()

    def _reset(self) -> None:
        self._lens = _lens_on(self._driver, self.level)
        super()._reset()

    def _advance(self, budget: int) -> None:
        self._lens.run(budget)

    def _wants_pause(self) -> bool:
        return self._lens.stopped and not self._midway


def _lens_on(driver: Driver, level: Level) -> Inspector:
    if isinstance(driver, Portfolio):
        return StrongInspector(driver, level)
    assert isinstance(driver, Textbook)
    return TextbookInspector(driver)
