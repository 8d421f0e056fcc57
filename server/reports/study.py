"""Several searches, each run on the same levels, and what they average."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from sokoscope.solver.message import Message
from sokoscope.solver.model.level import Level
from sokoscope.solver.search.measuring import Measurement
from sokoscope.solver.search.settings import Settings


class Study:
    """A row is one of the plan's searches. Levels go by their numbers."""

    def __init__(self, title: str, plan: Sequence[Settings], levels: Mapping[int, Level]) -> None:
        self.title, self.plan, self.levels = title, plan, levels
        self.runs: dict[int, dict[Settings, Measurement]] = {number: {} for number in levels}

    def add(self, number: int, measurement: Measurement) -> None:
        self.runs[number][measurement.settings] = measurement

    @property
    def cost(self) -> str:
        """What a solution's depth is counted in."""
        return "moves" if all(row.cost == "moves" for row in self.plan) else "pushes"

    def solved(self, row: Settings) -> list[int]:
        return [n for n, runs in self.runs.items() if row in runs and runs[row].result.solution]

    def common(self) -> list[int]:
        """The levels that every row solved. Any other would flatter the rows that gave up."""
        return sorted(set(self.levels).intersection(*map(self.solved, self.plan)))

    def coverage(self) -> Message:
        common, total = len(self.common()), len(self.levels)
        if not common:
            return Message(
                "No level was solved by every search, so there are no averages.", code="no_averages"
            )
        if common == total:
            return Message(
                "Every search solved every level, so the averages are over {total:levels}.",
                code="averages_over_all",
                total=total,
            )
        return Message(
            "Averages use only the levels that every search solved: {common:,} of {total:,}.",
            code="averages_over_some",
            common=common,
            total=total,
        )

    def means(self, row: Settings, numbers: Sequence[int]) -> dict[str, float | None]:
        """Each figure's mean over solved levels. It is None if no level has that figure."""
        values: dict[str, list[float]] = {}
        for number in numbers:
            for name, value in _figures(self.runs[number][row]).items():
                values.setdefault(name, []).extend([] if value is None else [value])
        return {name: fmean(found) if found else None for name, found in values.items()}

    def by_depth(self) -> dict[int, list[int]]:
        """The common levels by their shortest solution found, so each has one depth in all rows."""
        levels = defaultdict(list)
        for number in self.common():
            depth = min(getattr(r.result.solution, self.cost) for r in self.runs[number].values())
            levels[depth].append(number)
        return dict(sorted(levels.items()))


def _figures(run: Measurement) -> dict[str, float | None]:
    result = run.result
    assert result.solution
    return vars(run.effort) | {
        "expanded": result.expanded,
        "generated": result.generated,
        "seconds": result.seconds,
        "pushes": result.solution.pushes,
        "moves": result.solution.moves,
    }
