"""Which settings to compare, how each did, and what one search saved over another."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from itertools import product
from typing import Any

from sokoscope.solver.model.level import Level
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.measuring import MeasuredSearch, Measurement
from sokoscope.solver.search.recipe import TextbookAlgorithm
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.settings import Settings, adjusted
from sokoscope.solver.search.solving import SLICE_SECONDS, Watch

LIMITS = ("time_limit", "memory_limit", "node_limit", "depth_limit")


def combinations(base: Settings, listed: Mapping[str, Sequence[Any]]) -> list[Settings]:
    """`base` with every combination of the listed values. The last setting varies fastest."""
    changes = (dict(zip(listed, values, strict=True)) for values in product(*listed.values()))
    return list(dict.fromkeys(replace(base, **change) for change in changes))


def settings_read(settings: Settings) -> list[str]:
    """The names of the settings that can make a difference to its algorithm."""
    algorithm = ALGORITHMS[settings.algorithm]
    ignored = {"threads", *algorithm.unread}
    if not algorithm.informed:
        ignored |= {"heuristic", "ties"}
    recipe = algorithm if isinstance(algorithm, TextbookAlgorithm) else None
    if not (recipe and "weight" in recipe.formula):
        ignored.add("weight")
    if not (recipe and recipe.frontier == "stack" and not recipe.informed):
        ignored.add("child")
    return [field.name for field in fields(Settings) if field.name not in ignored]


def distinct_searches(plan: Iterable[Settings]) -> list[Settings]:
    """As they will run, less those that differ only in what their algorithm ignores."""

    def essential(settings: Settings) -> Settings:
        if not ALGORITHMS[settings.algorithm].informed:  # or `auto` would give way to A*
            settings = replace(settings, heuristic=Settings.heuristic)
        settings = adjusted(settings)
        return Settings(**{name: getattr(settings, name) for name in settings_read(settings)})

    return list(dict.fromkeys(map(essential, plan)))


def within_limits(settings: Settings, limits: Settings) -> Settings:
    """`settings` under the given limits. A node limit of its own still holds."""
    changes = {name: getattr(limits, name) for name in LIMITS}
    changes["node_limit"] = min(filter(None, (settings.node_limit, limits.node_limit)), default=0)
    return replace(settings, **changes)


def share_saved(before: Result, after: Result) -> float | None:
    """The share of expansions that `after` saved, negative if it needed more.

    If `before` hit a limit, it is a lower bound. None where a limit leaves nothing to say.
    """
    if after.status not in ("solved", "unsolvable") or not before.expanded:
        return None
    share = 1 - after.expanded / before.expanded
    return None if before.status == "limit" and share <= 0 else share


def measure(level: Level, settings: Settings, watch: Watch) -> Measurement:
    if level.error:
        return refused(level, settings)
    search = MeasuredSearch(level, settings)
    while (measurement := search.measurement()) is None:
        if search.run(seconds=SLICE_SECONDS) == "searching":
            watch(search)
    return measurement


def refused(level: Level, settings: Settings) -> Measurement:
    assert level.error
    return Measurement(settings, Result(status="invalid", message=level.error.message))
