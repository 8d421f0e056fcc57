"""Running a search to its end."""

from collections.abc import Callable
from typing import Any

from sokoscope.solver.model.level import Level
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.search import Search
from sokoscope.solver.search.settings import Settings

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
    search = Search(level, settings)
    if search._processes > 1 and search.run(seconds=SLICE_SECONDS) == "searching":
        _run_with_assistants(search, watch)
    while (result := search.result()) is None:
        if search.run(seconds=SLICE_SECONDS) == "searching":
            watch(search)
    return search.settings, result


def _run_with_assistants(search: Search, watch: Watch) -> None:
    from sokoscope.solver.search.strong.parallel import assistants  # slow to import
    from sokoscope.solver.search.strong.portfolio import Portfolio

    portfolio = search._driver
    assert isinstance(portfolio, Portfolio)
    with assistants(search.level, search.settings) as solutions:
        while search.run(seconds=SLICE_SECONDS / 4) == "searching":
            watch(search)
            while not solutions.empty():
                portfolio.found.take(solutions.get())
