"""Stops work on a huge level, where preprocessing or one expansion could outlast the limit."""

from time import perf_counter

from sokoscope.solver.engine.codes import OutOfTimeError

WORK_BETWEEN_CHECKS = 1 << 20


class Deadline:
    """`work` is a clock that repeats exactly, so searches can also take turns by it."""

    def __init__(self, at: float) -> None:
        self.at = at
        self.work = self.next_check = 0

    def spend(self, work: int) -> None:
        """Count about `work` simple operations, and raise OutOfTimeError if it is too late."""
        self.work += work
        if self.work > self.next_check:
            self.next_check = self.work + WORK_BETWEEN_CHECKS
            self.check()

    def check(self) -> None:
        """Look at the clock now. It counts no work, so adding a call changes no search's steps."""
        if perf_counter() > self.at:
            raise OutOfTimeError
