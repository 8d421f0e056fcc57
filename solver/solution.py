"""A sequence of moves that has been replayed on its level."""

from dataclasses import dataclass
from typing import NamedTuple

from sokoscope.solver.level import Level
from sokoscope.solver.rules import DIRECTION_NAMES, Game


class Push(NamedTuple):
    """One push: where the box stood, counted from 1, and which way it went."""

    row: int
    column: int
    direction: str


@dataclass(frozen=True)
class Solution:
    """Legal moves on a level, in LURD with capitals for pushes."""

    level: Level
    lurd: str
    push_list: tuple[Push, ...]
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
