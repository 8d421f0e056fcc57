"""What records a driver's steps for a watched search."""

from typing import Protocol

from sokoscope.solver.search.inspect.timeline import CloseUps, Event


class Inspector(CloseUps, Protocol):
    """Is put on a driver just before that is reset, and lasts until the next reset."""

    stop_at: Event | None

    @property
    def stopped(self) -> bool:
        """Whether the latest step was the event to stop at."""

    def run(self, budget: int) -> None:
        """Run the driver, recording."""

    def interim_solution(self) -> str | None:
        """The moves of the best solution that is in hand before the search ends."""
        return None
