"""A search as an offline page, and a solution as a GIF."""

from typing import Annotated, TypedDict

from msgspec import Meta, Struct

from sokoscope.server.export.page import offline_page
from sokoscope.server.export.recording import ExportRecorder
from sokoscope.server.jobs import takes_json
from sokoscope.server.jobs.advice import MEGABYTES, Moves
from sokoscope.server.workers.worker.timelines import timeline_of
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.limits import MAX_SIDE
from sokoscope.solver.model.solution import replay
from sokoscope.solver.render.gif import solution_gif
from sokoscope.solver.search.inspect.opening import SearchName
from sokoscope.solver.slices import Slices

SECONDS = 10

Board = Annotated[str, Meta(max_length=4 * MAX_SIDE**2)]


class _PageRequest(Struct, frozen=True, forbid_unknown_fields=True):
    search: SearchName
    title: Annotated[str, Meta(max_length=1000)]


class _GifRequest(Struct, frozen=True, forbid_unknown_fields=True):
    level: Board
    moves: Moves


class ExportedPage(TypedDict):
    html: str
    cut_after: int | None
    shortfall: str


@takes_json
def page(asked: _PageRequest) -> Slices[ExportedPage]:
    capped = asked.search.capped(time_limit=SECONDS, memory_limit=MEGABYTES)
    recorder = ExportRecorder(timeline_of(capped), asked.title)
    recorded = yield from recorder.record()
    shortfall = recorder.shortfall(asked.search.checked_settings())
    return {
        "html": offline_page(recorded | {"shortfall": shortfall}),
        "cut_after": recorder.last_step if recorder.cut_short else None,
        "shortfall": shortfall,
    }


@takes_json
def gif(asked: _GifRequest) -> dict[str, bytes]:
    """The picture reaches the page as base64."""
    return {"gif": solution_gif(replay(Level(tuple(asked.level.split("\n"))), asked.moves))}
