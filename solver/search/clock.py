"""The clock that a search is timed by. It stands still while a plugin loads."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from sokoscope.solver.engine.deadline import Deadline

_excused = 0.0


def working_time() -> float:
    return perf_counter() - _excused


@contextmanager
def off_the_clock(deadline: Deadline | None = None) -> Iterator[None]:
    global _excused
    began = perf_counter()
    try:
        yield
    finally:
        _excused += (spent := perf_counter() - began)
        if deadline:
            deadline.at += spent
