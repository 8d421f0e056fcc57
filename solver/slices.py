"""Long work as a generator that yields every few milliseconds and returns its value."""

from collections.abc import Generator
from typing import TypeVar

YIELD_SECONDS = 0.005

_T = TypeVar("_T")

Slices = Generator[None, None, _T]


def finish(work: Slices[_T]) -> _T:
    while True:
        try:
            next(work)
        except StopIteration as end:
            value: _T = end.value
            return value
