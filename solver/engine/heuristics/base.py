"""What every heuristic offers."""

from sokoscope.solver.engine.context import Context
from sokoscope.solver.engine.distances import Route


class Heuristic:
    """Reads the position after its trial move. As it stands, this is the zero heuristic."""

    def __init__(self, context: Context) -> None:
        self.position = context.position
        self.board = context.position.board

    def estimate(self) -> int:
        """The pushes that remain, or INFINITE. It must depend on the state alone."""
        return 0

    def routes(self) -> list[Route]:
        """Each box's part of the estimate, for drawing."""
        return []
