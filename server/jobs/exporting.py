"""A search as an offline page, and a solution as a GIF."""

from typing import Annotated, TypedDict

from msgspec import Meta, Struct

from sokoscope.server.export.page import offline_page
from sokoscope.server.export.recording import ExportRecorder
from sokoscope.server.jobs import takes_json
from sokoscope.server.jobs.advice import MEGABYTES, Moves
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.limits import MAX_SIDE
from sokoscope.solver.model.solution import replay
from sokoscope.solver.render.gif import solution_gif
from sokoscope.solver.search.inspect.opening import SearchName
from sokoscope.solver.search.inspect.timeline import Timeline
from sokoscope.solver.search.settings import Settings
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
    recorder = ExportRecorder(capped, asked.title)
    recorded = yield from recorder.record()
    shortfall = _shortfall(recorder.search, asked.search.checked_settings())
    return {
        "html": offline_page(recorded | {"shortfall": shortfall}),
        "cut_after": recorder.last_step if recorder.cut_short else None,
        "shortfall": shortfall,
    }


def _shortfall(search: Timeline, asked: Settings) -> str:
    """What the recording lacks because of this job's limits, rather than the user's own."""
    result, used = search.result(), search.settings
    if result is None or result.optimal or result.status == "unsolvable":
        return ""
    if used.time_limit != asked.time_limit and search.seconds >= used.time_limit:
        limit = f"{used.time_limit:g} s"
    elif used.memory_limit != asked.memory_limit and result.code == "memory_limit":
        limit = f"{used.memory_limit:g} MB"
    else:
        return ""
    loss = "its solution may not be its best" if result.solution else "it holds no solution"
    return f"The export stopped the search at its limit of {limit}, so {loss}."


@takes_json
def gif(asked: _GifRequest) -> dict[str, bytes]:
    """The picture reaches the page as base64."""
    return {"gif": solution_gif(replay(Level(tuple(asked.level.split("\n"))), asked.moves))}
