"""The most that a search ever holds."""

from sokoscope.solver.engine.textbook.loop import BestFirstLoop, Observer


class Peaks(Observer):
    """Exact, since the frontier and the memory only grow within one expansion."""

    def __init__(self) -> None:
        self.frontier = self.memory = 0

    def expanded(self, search: BestFirstLoop) -> bool:
        self.frontier = max(self.frontier, search.waiting)
        self.memory = max(self.memory, search.board.arena.used)
        return False
