"""Running a search to its end."""

from collections.abc import Callable
from typing import Any

from sokoscope.solver.model.level import Level
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.search import Search
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.slices import YIELD_SECONDS, Slices

SLICE_SECONDS = 0.1
"""Short enough for a progress display, and for Ctrl-C to be heard."""


Watch = Callable[[Search | None], None]
"""Called between the slices of a search, or with None between those of other work."""


def solve(level: Level, **settings: Any) -> Result:
    """Search for a solution. The keywords are the fields of Settings.

    An invalid level gives the status `invalid`; a bad setting raises SettingsError.
    """
    require_level(level)
    return run_search(level, Settings(**settings), lambda _: None)[1]


def require_level(level: object) -> None:
    """Passing a whole collection, or a level's text, is an easy slip."""
    if not isinstance(level, Level):
        given = type(level).__name__
        raise TypeError(f"expected a Level, such as load(path)[0] or loads(text)[0], not {given}")


def run_search(level: Level, settings: Settings, watch: Watch) -> tuple[Settings, Result]:
    """The settings as the search adjusted them, and how it ended."""
    if level.error:
        return settings, Result(status="invalid", message=level.error.message)
    if settings.threads > 1:
        from sokoscope.solver.search.parallel import search_with_assistants  # slow to import

        search = search_with_assistants(level, settings, watch, SLICE_SECONDS)
    else:
        search = Search(level, settings)
    while (result := search.result()) is None:
        if search.run(seconds=SLICE_SECONDS) == "searching":
            watch(search)
    return search.settings, result


def search_in_slices(level: Level, settings: Settings) -> Slices[Result]:
    search = Search(level, settings)
    while (result := search.result()) is None:
        yield
        search.run(seconds=YIELD_SECONDS)
    return result
