"""Moves or pushes tried on a level, and how far they got."""

from dataclasses import dataclass, replace
from itertools import zip_longest

from sokoscope.solver.errors import MoveError
from sokoscope.solver.formats.solutions.push_list import moves_for
from sokoscope.solver.message import Message
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.rules import DIRECTION_NAMES, Game
from sokoscope.solver.model.solution import Push, Solution, replay
from sokoscope.solver.slices import Slices


@dataclass(frozen=True)
class Attempt:
    letters: str
    """The legal moves, in the case that they were given in."""
    solution: Solution | None = None
    """None if there is an `error`."""
    error: str = ""
    fault: Push | None = None
    """The square and direction of the move or push that cannot follow `letters`."""
    pushes_made: int = 0
    """Of a push list, how many were legal. The walking between them was filled in."""
    warnings: tuple[str, ...] = ()

    @property
    def solved(self) -> bool:
        return bool(self.solution and self.solution.solved)

    def tells(self, other: "Attempt") -> bool:
        """Whether both are the same game, in whatever notation."""
        if (self.pushes_made or other.pushes_made) and self.solution and other.solution:
            return self.solution.push_list == other.solution.push_list
        return (self.letters.lower(), self.fault) == (other.letters.lower(), other.fault)

    def warning(self, text: str) -> "Attempt":
        return replace(self, warnings=(*self.warnings, text))


def try_moves(level: Level, letters: str) -> Slices[Attempt]:
    game = Game(level)
    for letter in letters:
        try:
            game.move(letter)
        except MoveError as error:
            row, column = game.player
            fault = Push(row + 1, column + 1, DIRECTION_NAMES[letter.lower()])
            return Attempt(letters[: game.moves].lower(), error=error.message, fault=fault)
        if game.moves % 1000 == 0:
            yield
    return Attempt(letters, replay(level, letters))


def try_pushes(level: Level, pushes: list[Push]) -> Slices[Attempt]:
    walks: list[str] = []
    try:
        for walk in moves_for(level, pushes):
            walks.append(walk)
            yield
    except MoveError as error:
        made = len(walks)
        return Attempt("".join(walks), error=error.message, fault=pushes[made], pushes_made=made)
    letters = "".join(walks)
    return Attempt(letters, replay(level, letters), pushes_made=len(walks))


def agreed(pushes: Attempt, moves: Attempt) -> Attempt:
    """The moves, if they make just those pushes."""
    if not (pushes.solution and moves.solution):
        return moves if pushes.solution else pushes
    pairs = zip_longest(pushes.solution.push_list, moves.solution.push_list)
    for number, (listed, made) in enumerate(pairs, 1):
        if listed != made:
            error = Message(
                "the push list and the LURD differ at push {push:,}",
                code="notations_differ",
                push=number,
            )
            return Attempt("", error=error)
    return moves
