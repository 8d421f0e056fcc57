"""What every heuristic offers."""

from sokoscope.solver.engine.context import Context
from sokoscope.solver.engine.distances import Route


class Heuristic:
    """Reads the position after its trial move.

    A subclass in any file of this folder is offered everywhere, once it has a `name`. It may be
    plain Python: a .pxd file beside it only makes it faster.
    """

    name = ""
    label = ""
    description = ""
    admissible = False  # True promises that it never overestimates, and lets a search prove things

    def __init__(self, context: Context) -> None:
        self.position = context.position
        self.board = context.position.board

    def estimate(self) -> float:
        """The pushes that remain, whole or not, or INFINITE. It must depend on the state alone."""
        return 0

    def routes(self) -> list[Route]:
        """Each box's part of the estimate, for drawing."""
        return []
