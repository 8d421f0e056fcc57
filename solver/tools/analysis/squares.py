"""The squares that an editor marks, on a board that may be half drawn."""

import math

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.deadline import Deadline
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.model.level import PLAYERS, Level, cells
from sokoscope.solver.model.limits import MAX_SIDE


def dead_and_sealed_squares(level: Level) -> tuple[list[int], list[int]]:
    """As row * width + column. There are dead squares as soon as there is a player and a goal."""
    if max(level.width, level.height) > MAX_SIDE or len(cells(level, PLAYERS)) != 1:
        return [], []
    board = Board(level, Arena(), Deadline(math.inf))
    dead = board.dead_squares() if board.live_squares() else []
    sealed = [row * level.width + column for row, column in board.sealed]
    return [board.shown(square) for square in dead], sealed
