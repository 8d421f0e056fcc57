"""Which steps of a search a recording holds. It always holds the start and the end."""

from collections.abc import Collection
from typing import NamedTuple

from sokoscope.server.export.framing import END

DEFAULT_STEPS = 1000
_SAMPLES_A_DOUBLING = 48
_SAMPLED_TREE_NODES = 20_000
_AROUND = range(-5, 21)
_LONGEST = 2**40


class RecordingPlan(NamedTuple):
    wanted: list[int]
    """In order. They are taken while the recording's budget lasts."""
    needed: frozenset[int]
    """Those of them that are taken whatever they cost."""
    sampled: bool = False
    tree_nodes: int = 0
    """How much of the tree to keep, if not all that the last of the steps shows."""


def stretch(at: int = 0, steps: int = DEFAULT_STEPS) -> RecordingPlan:
    """Steps in a row: the first ones, unless that leaves too few after `at`."""
    first = 0 if at <= 0.9 * steps or at == END else at - steps // 4
    return RecordingPlan(sorted({0, *range(first, first + steps + 1)}), frozenset({0, at}))


def sample(named: Collection[int], first: int = DEFAULT_STEPS) -> RecordingPlan:
    """The first steps, those round each named one, and others that lie ever further apart.

    They do not depend on the search, so the lanes of a race have the same ones.
    """
    wanted = {*range(first), *(max(0, step + near) for step in named for near in _AROUND)}
    step = first
    while step < _LONGEST:
        wanted.add(step)
        step += max(1, round(step * (2 ** (1 / _SAMPLES_A_DOUBLING) - 1)))
    return RecordingPlan(sorted(wanted), frozenset({0, *named}), True, _SAMPLED_TREE_NODES)
