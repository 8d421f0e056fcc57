"""Records all that the explorer shows of a search. static/js/export/recording.js plays it."""

from time import perf_counter
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import asdict, replace

from sokoscope.server.protocol import Opened
from sokoscope.server.workers.worker.rulings import ruling_on
from sokoscope.server.workers.worker.timelines import StoredTimeline, is_waiting, reasons_of
from sokoscope.solver.search.inspect.opening import SearchName
from sokoscope.solver.search.inspect.timeline import Event, Timeline
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.slices import Slices
from sokoscope.solver.traces.timeline import RecordedTimeline

DEFAULT_STEPS = 1000
BYTES_A_STEP = 20_000
"""What a step may take on average, before compression, which leaves about a tenth of it."""
SECONDS_A_STEP = 0.02
MOST_BYTES = 200 * 2**20
_FRONTIER_NODES = 24
_NEED_A_SERVER = ("analysis",)
_SLICE_SECONDS = 0.01


class ExportRecorder:
    """Takes every step until its budget is spent, and then only the end of the search."""

    def __init__(self, search: Timeline, title: str, steps: int = DEFAULT_STEPS) -> None:
        self.search = search
        self.last_step = 0
        """Of those that were recorded one by one."""
        self.all_steps = 0
        self.result: Result | None = None
        """None if it is of a program that is still running."""
        self._seconds = 0.0
        self._title, self._steps = title, steps
        budget = max(steps, DEFAULT_STEPS)
        self._bytes_left = min(budget * BYTES_A_STEP, MOST_BYTES)
        self._stop_at = perf_counter() + budget * SECONDS_A_STEP
        self._moments: list[Raw] = []
        self._nodes: dict[int, Raw] = {}

    @property
    def cut_short(self) -> bool:
        return self.last_step < self.all_steps

    def record(self) -> Slices[dict[str, Any]]:
        search = self.search
        while search.status == "searching":
            yield from self._take_moment()
            self.last_step = search.step
            if search.step >= self._steps or self._spent or is_waiting(search):
                break
            search.run(1)
        tree = search.tree(0, search.tree(0, 0).available)
        while search.run(seconds=_SLICE_SECONDS) == "searching" and not is_waiting(search):
            yield
        yield from self._take_moment()
        self.all_steps, self.result, self._seconds = search.step, search.result(), search.seconds
        ruling = None
        if isinstance(search, RecordedTimeline):
            ruling = replace((yield from ruling_on(search)), end=len(self._moments) - 1)
        opened = Opened.of(search)
        panels = tuple(panel for panel in opened.offer.panels if panel not in _NEED_A_SERVER)
        offer = replace(opened.offer, panels=panels, questions=())
        trace = search.name if isinstance(search, StoredTimeline) else None
        recorded = {
            "search": replace(SearchName.of(search.level, search.settings), trace=trace),
            "title": self._title,
            "opened": asdict(opened) | {"offer": offer, "settings": search.settings.as_dict()},
            "moments": self._moments,
            "nodes": self._nodes,
            "tree": tree,
            "history": search.history(),
            "solution_path": search.solution_path(),
            "ruling": ruling and replace(ruling, outdated=False),
        }
        landmarks = {}
        for event in offer.jumps:
            if event != "end":
                landmarks[event] = yield from self._steps_with(event)
        return recorded | {"landmarks": landmarks}

    def shortfall(self, asked: Settings) -> str:
        """What the recording lacks because of limits tighter than the user's own."""
        search = self.search
        result, used = self.result, search.settings
        if result is None:
            return "The program was still running, so the export ends where it had got to."
        if result.optimal or result.status == "unsolvable" or isinstance(search, StoredTimeline):
            return ""
        if used.time_limit != asked.time_limit and self._seconds >= used.time_limit:
            limit = f"{used.time_limit:g} s"
        elif used.memory_limit != asked.memory_limit and result.code == "memory_limit":
            limit = f"{used.memory_limit:g} MB"
        else:
            return ""
        loss = "its solution may not be its best" if result.solution else "it holds no solution"
        return f"The export stopped the search at its limit of {limit}, so {loss}."

    @property
    def _spent(self) -> bool:
        return self._bytes_left < 0 or perf_counter() > self._stop_at

    def _steps_with(self, event: Event) -> Slices[list[int]]:
        """Where a jump stops, among the recorded steps. Only the search itself can tell."""
        search, steps = self.search, []
        search.rewind()
        while search.step < self.last_step and search.status == "searching":
            arrived = search.run_until(event, seconds=_SLICE_SECONDS)
            if arrived and search.status == "searching" and search.step <= self.last_step:
                steps.append(search.step)
            yield
        return steps

    def _take_moment(self) -> Slices[None]:
        search = self.search
        snapshot, result = search.snapshot(), search.result()
        frontier = search.frontier(_FRONTIER_NODES)
        moment = {
            "snapshot": snapshot,
            "routes": search.routes(),
            "why": reasons_of(search),
            "sample": search.history()[-1],
            "seconds": round(search.seconds, 4),
            "memory": search.memory,
            "solution": search.best_solution(),
            "result": result and result.as_dict(),
            "frontier": [node.id for node in frontier],
            "tree_size": search.tree(0, 0).available,
            "statistics": search.statistics(),
        }
        self._moments.append(self._encoded(moment))
        # On a huge level, more steps are worth more than the details of every successor.
        enough = self._bytes_left - 10 * BYTES_A_STEP
        listed = [node.id for node in (snapshot.node, *frontier)]
        for node_id in [*listed, *(successor.id for successor in snapshot.successors)]:
            needed = node_id in listed or self._bytes_left > enough
            if needed and node_id not in self._nodes and (detail := search.inspect(node_id)):
                self._nodes[node_id] = self._encoded(detail)
            yield

    def _encoded(self, value: object) -> Raw:
        json = msgspec.json.encode(value)
        self._bytes_left -= len(json)
        return Raw(json)
