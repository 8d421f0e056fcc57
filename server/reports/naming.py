"""What a report calls its searches and their settings."""

from collections.abc import Sequence
from dataclasses import fields

from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.registry import CHOICES
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.tools.comparison import LIMITS, settings_read

_LABELS = {
    "prune": "Pruning",
    "ties": "Ties go to",
    "without": "Techniques left out",
    "child": "Depth-first takes",
    "order": "Order of directions",
    "order_by": "Successors listed",
}
_UNITS = {"time_limit": " s", "memory_limit": " MB", "node_limit": " expansions"}


class Names:
    def __init__(self, plan: Sequence[Settings]) -> None:
        self._chosen: dict[str, dict[str, Settings]] = {f.name: {} for f in fields(Settings)}
        for row in plan:
            for name in settings_read(row):
                self._chosen[name].setdefault(_value(row, name), row)

    def settings(self) -> dict[str, list[str]]:
        """The values of each setting that some search reads, with the pruning rules spelt out."""
        return {
            _label(name): [_in_full(row, name) for row in rows.values()]
            for name, rows in self._chosen.items()
            if any(rows)
        }

    def heuristics(self) -> list[str]:
        return list(self._chosen["heuristic"])

    def heuristic(self, row: Settings) -> str | None:
        return _value(row, "heuristic") if ALGORITHMS[row.algorithm].informed else None

    def algorithm(self, row: Settings) -> str:
        """With whatever else, but for the heuristic, sets it apart from the other rows."""
        apart = [
            f"{_label(name).lower()}: {_value(row, name)}"
            for name in settings_read(row)
            if name not in ("algorithm", "heuristic") and len(self._chosen[name]) > 1
        ]
        label = _value(row, "algorithm")
        return f"{label} ({'; '.join(apart)})" if apart else label

    def search(self, row: Settings) -> str:
        return ", ".join(filter(None, (self.algorithm(row), self.heuristic(row))))


def _label(name: str) -> str:
    return _LABELS.get(name) or name.replace("_", " ").capitalize()


def _value(row: Settings, name: str) -> str:
    value = getattr(row, name)
    if name == "prune":
        return str(value).replace(",", " + ")
    if name in CHOICES:
        return CHOICES[name][value].label
    if name in LIMITS:  # one that is not set is not listed
        return f"{value:,.12g}{_UNITS.get(name, '')}" if value else ""
    return value if isinstance(value, str) else f"{value:.12g}"


def _in_full(row: Settings, name: str) -> str:
    if name != "prune":
        return _value(row, name)
    rules = " + ".join(row.rules) or "None"
    return f"All ({rules})" if row.prune == "all" else rules
