"""What every pruning rule offers."""

from sokoscope.solver.engine.context import Context


class Rule:
    """Reads the position after its trial move, and may fire only if that has no solution.

    A local rule looks around the box on one square. A `whole_board` rule ignores the square and
    must depend on the state alone, since it is not asked again about a state that is stored.

    A subclass in any file of this folder is offered everywhere, once it has a `name`. It may be
    plain Python: a .pxd file beside it only makes it faster.
    """

    name = ""
    label = ""
    description = ""
    whole_board = False

    def __init__(self, context: Context) -> None:
        self.position = context.position
        self.board = context.position.board
        # The Evaluator chains its rules and tells each what its firing is called.
        self.next: Rule | None = None
        self.verdict = 0

    def fires(self, square: int) -> bool:
        raise NotImplementedError

    def culprits(self, square: int) -> list[int]:
        """The guilty boxes and walls, straight after the rule has fired."""
        return [square]
