"""The legal pushes of any position, for callers in plain Python."""

from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.textbook.moves import Moves, RegionPushes


class LegalPushes:
    def __init__(self, position: WorkingPosition) -> None:
        self.moves: Moves = RegionPushes(position, False)

    def find(self) -> list[tuple[int, int, int]]:
        """Of the loaded position: (box's square, direction, first square of the next region)."""
        moves = self.moves
        moves.find(moves.start_state_player())
        return [
            (moves.entered[move], moves.direction[move], moves.state_player(move))
            for move in range(moves.count)
        ]
