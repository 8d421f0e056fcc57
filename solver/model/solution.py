"""A sequence of moves that has been replayed on its level."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sokoscope.solver.model.level import Cell, Level
from sokoscope.solver.model.rules import DIRECTION_NAMES, STEPS, DirectionName, Game


class Push(NamedTuple):
    """One push: where the box stood, counted from 1, and which way it went."""

    row: int
    column: int
    direction: DirectionName

    def __str__(self) -> str:
        return f"box at row {self.row}, column {self.column} {self.direction}"


def push_cells(push: Push) -> tuple[Cell, Cell]:
    """Where the box stands before and after."""
    down, right = STEPS[push.direction[0]]
    row, column = push.row - 1, push.column - 1
    return (row, column), (row + down, column + right)


@dataclass(frozen=True)
class Solution:
    """Legal moves on a level, in LURD with capitals for pushes."""

    level: Level = field(repr=False)
    lurd: str
    push_list: tuple[Push, ...] = field(repr=False)
    solved: bool
    """False if the moves leave a box off its goal, as a saved game does."""

    @property
    def pushes(self) -> int:
        return len(self.push_list)

    @property
    def moves(self) -> int:
        return len(self.lurd)


def replay(level: Level, letters: str) -> Solution:
    """Play plain LURD letters. The board decides what pushes, whatever their case."""
    game = Game(level)
    lurd: list[str] = []
    pushes: list[Push] = []
    for letter in letters.lower():
        if game.move(letter):
            row, column = game.player
            pushes.append(Push(row + 1, column + 1, DIRECTION_NAMES[letter]))
            lurd.append(letter.upper())
        else:
            lurd.append(letter)
    return Solution(level, "".join(lurd), tuple(pushes), game.solved)


def rank(solution: Solution, cost: str) -> tuple[int, int]:
    """Lower is better."""
    by_pushes = solution.pushes, solution.moves
    return by_pushes[::-1] if cost == "moves" else by_pushes


def final_position(solution: Solution) -> Level:
    game = Game(solution.level)
    for letter in solution.lurd:
        game.move(letter)
    return game.position()
