"""Which settings to compare, and what one search saved over another."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from sokoscope.solver.search.result import Result
from sokoscope.solver.search.settings import Settings

LIMITS = ("time_limit", "memory_limit", "node_limit", "depth_limit")


def combinations(base: Settings, listed: Mapping[str, Sequence[Any]]) -> list[Settings]:
    """`base` with every combination of the listed values. The last setting varies fastest."""
    changes = (dict(zip(listed, values, strict=True)) for values in product(*listed.values()))
    return list(dict.fromkeys(replace(base, **change) for change in changes))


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
