"""How a search ended."""

from dataclasses import dataclass
from typing import Literal

from sokoscope.solver.message import Explained, Message, MessageFields
from sokoscope.solver.model.solution import Solution

Outcome = Literal["solved", "unsolvable", "limit", "invalid"]


class ResultFields(MessageFields):
    status: Outcome
    optimal: bool
    pushes: int | None
    moves: int | None
    lurd: str | None
    best_pushes: int | None
    best_lurd: str | None
    lower_bound: int | None
    expanded: int
    generated: int
    seconds: float


@dataclass(frozen=True, kw_only=True)
class Result(Explained):
    status: Outcome
    message: str
    """One sentence: what was proved, which limit was hit, or what is wrong with the level."""
    solution: Solution | None = None
    best: Solution | None = None
    """The shortest solution that `optimal` had when a limit stopped it. It is not proved."""
    optimal: bool = False
    """True only when the solution is proved minimal for the chosen cost."""
    lower_bound: int | None = None
    expanded: int = 0
    generated: int = 0
    seconds: float = 0.0

    @property
    def best_pushes(self) -> int | None:
        return self.best.pushes if self.best else None

    @property
    def best_lurd(self) -> str | None:
        return self.best.lurd if self.best else None

    def as_dict(self) -> ResultFields:
        """The fields that `sokoscope solve --json` prints."""
        solution = self.solution
        return {
            "status": self.status,
            "optimal": self.optimal,
            "pushes": solution.pushes if solution else None,
            "moves": solution.moves if solution else None,
            "lurd": solution.lurd if solution else None,
            "best_pushes": self.best_pushes,
            "best_lurd": self.best_lurd,
            "lower_bound": self.lower_bound,
            "expanded": self.expanded,
            "generated": self.generated,
            "seconds": round(self.seconds, 4),
            **Message(self.message).as_dict(),
        }
