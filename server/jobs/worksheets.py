"""The search in view as an exam question, and its key."""

from typing import Annotated, TypedDict

from msgspec import Meta, Struct

from sokoscope.server.jobs import takes_json
from sokoscope.server.jobs.advice import MEGABYTES
from sokoscope.server.worksheets.printable import as_html
from sokoscope.server.worksheets.sheet import key, question
from sokoscope.server.worksheets.working import work
from sokoscope.solver.model.level import Level
from sokoscope.solver.search.inspect.opening import SearchName

_SECONDS = 10


class _WorksheetRequest(Struct, frozen=True, forbid_unknown_fields=True):
    search: SearchName
    title: Annotated[str, Meta(max_length=1000)]


class WorksheetPages(TypedDict):
    question: str
    key: str
    cut_after: int | None


@takes_json
def pages(asked: _WorksheetRequest) -> WorksheetPages:
    search = asked.search.capped(time_limit=_SECONDS, memory_limit=MEGABYTES)
    working = work(Level(search.rows, asked.title), search.checked_settings())
    return {
        "question": as_html(question(working)),
        "key": as_html(key(working)),
        "cut_after": None if working.result else len(working.steps),
    }
