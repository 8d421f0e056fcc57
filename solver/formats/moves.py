"""Moves in LURD notation, and the solutions stored with a level."""

import re
from contextlib import suppress
from dataclasses import replace

from sokoscope.solver.errors import LevelError, MoveError
from sokoscope.solver.formats.pasted import INVISIBLE
from sokoscope.solver.formats.runlength import MalformedError, TooLongError, expand
from sokoscope.solver.model.level import Level, StoredSolution
from sokoscope.solver.model.limits import MAX_MOVES
from sokoscope.solver.model.solution import Solution, replay

MAX_REPLAYED_MOVES = 2_000_000
_WRAP = 70
_UNREADABLE_COST = 500

_LABEL = re.compile(r"\A[\s>`]*+solution[ \t]*+:", re.IGNORECASE)
_FENCE = re.compile(r"^```[\w+-]*+[ \t\r]*+\n(?=.*+\n)", re.MULTILINE)
_IGNORED = str.maketrans("", "", f" \t\r\n*>`\x1a{INVISIBLE}")
_SPACE = re.compile(r"\s+")
_NOT_A_MOVE = re.compile(r"[^lurdLURD0-9()]")


def read_moves(text: str, limit: int = MAX_MOVES) -> str:
    """Plain letters from LURD text, which may be wrapped, pasted or have run lengths."""
    text = _LABEL.sub("", _FENCE.sub("", text, 1)).translate(_IGNORED)
    text = _SPACE.sub("", text)
    if stray := _NOT_A_MOVE.search(text):
        if stray[0] in "[]":
            raise MoveError(
                "moves played in reverse, marked by [ ], are not supported", code="reverse_moves"
            )
        if stray[0] in "{}":
            raise MoveError(
                "moves for several players, marked by {{ }}, are not supported",
                code="several_players",
            )
        raise MoveError(
            "{text!r} is not a move; expected l, u, r or d", code="not_a_move", text=stray[0]
        )
    try:
        return expand(text, limit)
    except TooLongError:
        raise MoveError(
            "the solution is over the limit of {limit:,} moves", code="too_many_moves", limit=limit
        ) from None
    except MalformedError as error:
        raise MoveError(
            "the run lengths in the moves are broken: {cause}",
            code="broken_run_lengths",
            cause=error,
        ) from None


class Replayer:
    """Replays a bounded amount of one file: a few bytes of run lengths make a million moves."""

    def __init__(self) -> None:
        self.left_out = 0
        self._left = MAX_REPLAYED_MOVES

    def replay(self, level: Level, stored: StoredSolution) -> Solution | None:
        """None if the moves are illegal, or come too late in the file."""
        if self._left <= 0:
            self.left_out += 1
            return None
        try:
            letters = read_moves(stored.moves)
        except MoveError:
            self._left -= _UNREADABLE_COST
            return None
        self._left -= len(letters) + level.width * level.height  # laying the board out is work too
        with suppress(MoveError, LevelError):
            return replay(level, letters)
        return None


def replay_stored(level: Level, stored: StoredSolution) -> Solution | None:
    """The stored moves played on the level, or None if they cannot be."""
    return Replayer().replay(level, stored)


def stored_solutions(level: Level) -> list[Solution]:
    """The level's stored moves that do solve it, replayed, in the order of the file."""
    played = (replay_stored(level, stored) for stored in level.solutions)
    return [solution for solution in played if solution and solution.solved]


def wrapped(lurd: str) -> str:
    return "\n".join(lurd[start : start + _WRAP] for start in range(0, len(lurd), _WRAP))


def caption_for(played: Solution | None) -> str:
    return f"Solution {played.moves}/{played.pushes}" if played and played.solved else "Savegame"


def with_solution(level: Level, solution: Solution, notes: tuple[str, ...] = ()) -> Level:
    """The level with one more stored solution or saved game.

    Moves that it already has only gain the notes. If nothing is new, it is returned as it is.
    """
    lurd, held = solution.lurd, level.solutions
    for index, stored in enumerate(held):
        if "".join(stored.moves.split()).lower() == lurd.lower():
            if not (new := tuple(note for note in notes if note not in stored.notes)):
                return level
            noted = replace(stored, notes=stored.notes + new)
            return replace(level, solutions=(*held[:index], noted, *held[index + 1 :]))
    if not lurd:
        return level
    added = StoredSolution(wrapped(lurd), caption_for(solution), notes)
    return replace(level, solutions=(*held, added))
