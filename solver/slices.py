"""Long work as a generator that yields every few milliseconds and returns its value."""

from collections.abc import Generator
from typing import TypeVar

from sokoscope.solver.model.level import Level
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.search import Search
from sokoscope.solver.search.settings import Settings

_T = TypeVar("_T")
_SLICE_SECONDS = 0.005

Slices = Generator[None, None, _T]


def finish(work: Slices[_T]) -> _T:
    while True:
        try:
            next(work)
        except StopIteration as end:
            value: _T = end.value
            return value


def search_in_slices(level: Level, settings: Settings) -> Slices[Result]:
    search = Search(level, settings)
    while (result := search.result()) is None:
        yield
        search.run(seconds=_SLICE_SECONDS)
    return result
