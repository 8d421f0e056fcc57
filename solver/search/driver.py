"""What a Search runs: a textbook algorithm or a strong one."""

from typing import Protocol

from sokoscope.solver.search.result import Result
from sokoscope.solver.search.snapshot import Snapshot, Status


class Driver(Protocol):
    """`reset` and `run` may raise OutOfMemoryError or OutOfTimeError."""

    @property
    def expanded(self) -> int: ...

    @property
    def generated(self) -> int: ...

    @property
    def ended(self) -> bool: ...

    @property
    def memory(self) -> int: ...

    def reset(self) -> None:
        """Go to step 0."""

    def run(self, budget: int) -> None:
        """Expand at most `budget` nodes."""

    def snapshot(self, status: Status) -> Snapshot: ...

    def conclude(self, limit: str | None) -> Result:
        """The result, without its counters, of having ended or of meeting the named limit."""
