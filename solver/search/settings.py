"""The settings of one search."""

import math
from dataclasses import dataclass, replace

from sokoscope.solver.errors import SettingsError
from sokoscope.solver.message import Message
from sokoscope.solver.search.algorithms import ALGORITHM_ALIASES, ALGORITHMS
from sokoscope.solver.search.recipe import TextbookAlgorithm
from sokoscope.solver.search.registry import ALL_RULES, CHOICES, RULES, TECHNIQUES

MAX_WEIGHT = 100
MAX_THREADS = 64
_SWITCHES = ("search", "heuristic", "prune", "state", "ties")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The flags of `sokoscope solve`, under the same names. A bad value raises SettingsError."""

    algorithm: str = "auto"
    search: str = "graph"
    cost: str = "pushes"
    heuristic: str = "matching"
    prune: str = "all"
    """`all`, `none`, or rule names joined by commas. `all` is the built-in rules."""
    state: str = "region"
    ties: str = "low-h"
    weight: float = 2
    without: str = ""
    """Techniques that the strong algorithms are to leave out, joined by commas."""
    threads: int = 1
    """Cores that `solve` gives a strong algorithm. With more than one, results may vary."""
    time_limit: float = 0
    """Seconds. As with every limit, 0 is none."""
    memory_limit: float = 2048
    """Megabytes."""
    node_limit: int = 0
    depth_limit: int = 0

    def __post_init__(self) -> None:
        algorithm = ALGORITHM_ALIASES.get(self.algorithm, self.algorithm)
        object.__setattr__(self, "algorithm", algorithm)
        for setting in CHOICES:
            for value in self._named_rules() if setting == "prune" else [getattr(self, setting)]:
                _check_choice(setting, value)
        if unknown := self.left_out - TECHNIQUES.keys():
            raise SettingsError(
                "unknown technique {value!r}; choose from {choices}",
                code="unknown_technique",
                value=min(unknown),
                choices=list(TECHNIQUES),
            )
        if not 1 <= self.weight <= MAX_WEIGHT:
            raise SettingsError(
                "weight must be from 1 to {limit}, not {value}",
                code="weight_range",
                limit=MAX_WEIGHT,
                value=self.weight,
            )
        if not 1 <= self.threads <= MAX_THREADS:
            raise SettingsError(
                "threads must be from 1 to {limit}, not {value}",
                code="threads_range",
                limit=MAX_THREADS,
                value=self.threads,
            )
        for limit in ("time_limit", "memory_limit", "node_limit", "depth_limit"):
            if not 0 <= (value := getattr(self, limit)) < math.inf:
                raise SettingsError(
                    "{setting} must be 0 or more, not {value}",
                    code="negative_limit",
                    setting=limit.replace("_", " "),
                    value=value,
                )

    @property
    def rules(self) -> list[str]:
        """The chosen pruning rules, in the order in which they are tried."""
        chosen = self._named_rules()
        return [name for name in RULES if name in chosen]

    @property
    def left_out(self) -> frozenset[str]:
        return frozenset(filter(None, map(str.strip, self.without.split(","))))

    def _named_rules(self) -> list[str]:
        names = [] if self.prune == "none" else [name.strip() for name in self.prune.split(",")]
        return [rule for name in names for rule in (ALL_RULES if name == "all" else [name])]


def adjusted(settings: Settings) -> Settings:
    """The nearest settings that can keep their promise."""
    if ALGORITHMS[settings.algorithm].strong:
        if not _needs_textbook(settings):
            return settings
        settings = replace(settings, algorithm="astar")
    # Counting moves needs the player's exact square, and counting depth needs single steps.
    if settings.cost == "pushes" or settings.state != "region":
        return settings
    algorithm = ALGORITHMS[settings.algorithm]
    by_depth = isinstance(algorithm, TextbookAlgorithm) and algorithm.formula == "depth"
    counts_steps = by_depth and algorithm.proves != "nothing"
    return replace(settings, state="steps" if counts_steps else "exact")


def _needs_textbook(settings: Settings) -> bool:
    """A strong algorithm has no use for the textbook's switches, so `auto` gives way to them."""
    switched = any(getattr(settings, name) != getattr(Settings, name) for name in _SWITCHES)
    proves_minimum = ALGORITHMS[settings.algorithm].proves == "minimum"
    return bool(
        settings.depth_limit
        or (settings.algorithm == "auto" and switched)
        or (proves_minimum and settings.cost == "moves")
    )


def _check_choice(setting: str, value: str) -> None:
    names = list(CHOICES[setting])
    if value in names:
        return
    choices = ["all", "none", *names] if setting == "prune" else names
    unknown = Message(
        "unknown {setting} {value!r}; choose from {choices}",
        code="unknown_choice",
        setting=setting,
        value=value,
        choices=choices,
    )
    if ".py" in value:
        raise SettingsError(
            "{cause}. A plugin goes by its file's name, once --plugin has loaded it",
            code="plugin_not_loaded",
            cause=unknown,
        )
    raise SettingsError(unknown)
