"""What a submission earned, and why."""

from msgspec import Struct

from sokoscope.server.grading.assignment import MarkScheme, Trial
from sokoscope.solver.referee.report import Picture


class Remark(Struct):
    text: str
    pictures: list[Picture] = []
    printed: str = ""
    """What the submission printed, if that helps."""
    kind: str = ""
    """Of the referee's finding, if it is one."""

    def __post_init__(self) -> None:
        self.text = str(self.text)  # JSON does not take a Message


class LevelMark(Struct):
    """Of a hidden level it holds nothing that would give the level away."""

    faults: list[Remark] = []
    """Each costs the level's share of the points."""
    advice: list[Remark] = []
    length: int | None = None
    """Of the solution, in the test's cost."""
    expanded: int | None = None
    seconds: float = 0


class Mark(Struct):
    submission: str
    names: list[str]
    fingerprint: str
    """Of all that it was worked out from. Empty if it is to be worked out again."""
    notes: list[str] = []
    problem: Remark | None = None
    """Why no level was tried."""
    tests: list[list[LevelMark]] = []

    def by_test(self, assignment: MarkScheme) -> list[float]:
        if self.problem:
            return [0] * len(assignment.trials)
        return list(map(_earned, assignment.trials, self.tests))

    def points(self, assignment: MarkScheme) -> float:
        return sum(self.by_test(assignment))


def _earned(trial: Trial, levels: list[LevelMark]) -> float:
    return trial.targets.points * sum(not level.faults for level in levels) / len(levels)


def figure(points: float) -> str:
    """`4`, `2.67`."""
    return f"{points:.2f}".rstrip("0").rstrip(".")
