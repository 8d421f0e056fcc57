"""Runs a textbook algorithm."""

from sokoscope.solver.assembly import assemble
from sokoscope.solver.conclusion import conclude, stopped
from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import SEARCHING
from sokoscope.solver.level import Level
from sokoscope.solver.plugins.trust import without_proof
from sokoscope.solver.result import Result
from sokoscope.solver.settings import Settings
from sokoscope.solver.snapshot import Snapshot, Status
from sokoscope.solver.translation import Translator


class Textbook:
    def __init__(self, level: Level, board: Board, settings: Settings, memo_size: int = 0) -> None:
        self.level = level
        self.settings = settings
        self.loop = assemble(board, settings, memo_size)
        self.translator = Translator(self.loop, settings)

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
            result = stopped(self.loop.lower_bound, limit)
        else:
            result = conclude(self.loop, self.level, self.settings)
        return without_proof(result, self.settings)
