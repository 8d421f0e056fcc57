"""How a search ended."""

from dataclasses import dataclass
from typing import Any, Literal

from sokoscope.solver.model.solution import Solution

Outcome = Literal["solved", "unsolvable", "limit", "invalid"]


@dataclass(frozen=True, kw_only=True)
class Result:
    status: Outcome
    message: str
    """One sentence: what was proved, which limit was hit, or what is wrong with the level."""
    solution: Solution | None = None
    optimal: bool = False
    """True only when the solution is proved minimal for the chosen cost."""
    lower_bound: int | None = None
    expanded: int = 0
    generated: int = 0
    seconds: float = 0.0

    def as_dict(self) -> dict[str, Any]:
        """The fields that `sokoscope solve --json` prints."""
        solution = self.solution
        return {
            "status": self.status,
            "optimal": self.optimal,
            "pushes": solution and solution.pushes,
            "moves": solution and solution.moves,
            "lurd": solution and solution.lurd,
            "lower_bound": self.lower_bound,
            "expanded": self.expanded,
            "generated": self.generated,
            "seconds": round(self.seconds, 4),
            "message": self.message,
        }
