"""Runs a textbook algorithm."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import SEARCHING
from sokoscope.solver.model.level import Level
from sokoscope.solver.search.conclusion import conclude, stopped
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.snapshot import Snapshot, Status
from sokoscope.solver.search.textbook.assembly import assemble
from sokoscope.solver.search.textbook.snapshots import TextbookSnapshots


class Textbook:
    def __init__(self, level: Level, board: Board, settings: Settings, memo_size: int = 0) -> None:
        self.level = level
        self.settings = settings
        self.loop = assemble(board, settings, memo_size)
        self.translator = TextbookSnapshots(self.loop, settings)

    @property
    def expanded(self) -> int:
        return self.loop.expanded

    @property
    def generated(self) -> int:
        return self.loop.generated

    @property
    def ended(self) -> bool:
        return self.loop.status != SEARCHING

    @property
    def midway(self) -> bool:
        return self.loop.midway

    @property
    def memory(self) -> int:
        return self.loop.board.arena.used

    def reset(self) -> None:
        self.loop.reset()

    def run(self, budget: int) -> None:
        self.loop.run(budget)

    def snapshot(self, status: Status) -> Snapshot:
        return self.translator.snapshot(status)

    def conclude(self, limit: str | None) -> Result:
        if limit:
            return stopped(self.loop.lower_bound, limit)
        return conclude(self.loop, self.level, self.settings)
