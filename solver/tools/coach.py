"""Help for someone in the middle of a level: the next pushes, and whether all is lost.

The work is done by generators that yield every few milliseconds, so it can take turns.
"""

from bisect import bisect_right
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any, Literal, TypedDict

from msgspec import Struct

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import OutOfMemoryError, OutOfTimeError
from sokoscope.solver.engine.deadline import Deadline
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.message import Message, MessageFields, sentences
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.rules import DirectionName
from sokoscope.solver.model.solution import Push, Solution, final_position, replay
from sokoscope.solver.search.conclusion import caught_by
from sokoscope.solver.search.evaluation import evaluator_at_start
from sokoscope.solver.search.registry import ALL_RULES
from sokoscope.solver.search.result import Outcome, Result
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.solving import search_in_slices
from sokoscope.solver.slices import Slices

# Any solution shows that a position is alive, so no time goes on proving a minimum.
_ANY_SOLUTION = Settings(algorithm="fast")


class PushFields(TypedDict):
    row: int
    column: int
    direction: DirectionName


class HintFields(MessageFields):
    status: Outcome
    lurd: str | None
    push_list: list[PushFields]
    optimal: bool
    remaining_pushes: int | None
    """Of the whole solution, whatever the depth."""
    remaining_moves: int | None
    lower_bound: int | None


@dataclass(frozen=True)
class Hint:
    result: Result
    """Of the search from the position, with the whole solution."""
    lurd: str = ""
    """The moves up to and including the last push asked for."""
    pushes: tuple[Push, ...] = ()

    def as_dict(self) -> HintFields:
        solution = self.result.solution
        return {
            "status": self.result.status,
            "lurd": self.lurd if solution else None,
            "push_list": [
                PushFields(row=row, column=column, direction=direction)
                for row, column, direction in self.pushes
            ],
            "optimal": self.result.optimal,
            "remaining_pushes": solution.pushes if solution else None,
            "remaining_moves": solution.moves if solution else None,
            "lower_bound": self.result.lower_bound,
            **Message(self.result.message).as_dict(),
        }


class Diagnosis(Struct, frozen=True):
    state: Literal["solved", "alive", "dead", "unknown"]
    message: str
    code: str
    values: dict[str, Any]
    rule: str | None = None
    """For `dead`: the name of a pruning rule, or `search`."""
    culprits: list[int] = []
    """The guilty boxes and walls, as `row * width + column`."""


class Rewind(Struct, frozen=True):
    """The last position of a game that is proved solvable."""

    moves: int
    pushes: int
    next_is_fatal: bool
    """Whether the very next move is proved to lose the game."""


def hint(level: Level, after: str, depth: int, settings: Settings) -> Slices[Hint]:
    """The next `depth` pushes (0 is all of them) once the LURD letters `after` are played."""
    result = yield from search_in_slices(final_position(replay(level, after)), settings)
    if result.status == "limit":
        message = Message("No hint was found, but there may be a solution.", code="no_hint")
        return Hint(replace(result, message=sentences(message, result.message)))
    if result.solution is None:
        return Hint(result)
    pushes = result.solution.push_list[: depth or None]
    end = _push_ends(result.solution)[len(pushes)]
    return Hint(result, result.solution.lurd[:end], pushes)


def review(
    level: Level, moves: str, seconds: float, megabytes: float, known_solvable: int | None = None
) -> Slices[tuple[Diagnosis, Rewind | None]]:
    """How a game stands, and how far back it can still be won.

    `known_solvable` is a number of moves that an earlier review proved harmless.
    """
    game = replay(level, moves)
    ends = _push_ends(game)
    finish_at = perf_counter() + seconds

    def diagnose_after(pushes: int) -> Slices[Diagnosis]:
        # One hard position must leave time for the others.
        share = max(finish_at - perf_counter(), 0.002) / 2
        position = final_position(replay(level, game.lurd[: ends[pushes]]))
        return diagnose(position, share, megabytes)

    now = yield from diagnose_after(game.pushes)
    if now.state in ("solved", "alive"):
        return now, Rewind(game.moves, game.pushes, next_is_fatal=False)
    # Every position before a solvable one is solvable. The last is usually near the end, so
    # the steps back start small, and then the gap is halved.
    good = -1 if known_solvable is None else bisect_right(ends, known_solvable) - 1
    bad, bad_state, stride = game.pushes, now.state, 1
    good = min(good, bad - 1)
    while bad - good > 1 and perf_counter() < finish_at:
        pushes = max(bad - stride, (good + bad) // 2)
        state = (yield from diagnose_after(pushes)).state
        if state in ("solved", "alive"):
            good = pushes
        else:
            bad, bad_state, stride = pushes, state, 2 * stride
    if good < 0:
        return now, None
    return now, Rewind(ends[good + 1] - 1, good, bad == good + 1 and bad_state == "dead")


def diagnose(position: Level, seconds: float, megabytes: float) -> Slices[Diagnosis]:
    yield
    if "$" not in str(position):
        return Diagnosis(
            "solved", **Message("Every box is on a goal.", code="all_on_goals").as_dict()
        )
    if by_rule := _dead_by_rule(position, seconds, megabytes):
        return by_rule
    settings = replace(_ANY_SOLUTION, time_limit=seconds, memory_limit=megabytes)
    result = yield from search_in_slices(position, settings)
    if result.status == "solved":
        alive = Message("This position can still be solved.", code="alive")
        return Diagnosis("alive", **alive.as_dict())
    if result.status == "unsolvable":
        return Diagnosis("dead", **Message(result.message).as_dict(), rule="search")
    unknown = Message("The search found neither a solution nor a proof in time.", code="undecided")
    return Diagnosis("unknown", **unknown.as_dict())


def _dead_by_rule(level: Level, seconds: float, megabytes: float) -> Diagnosis | None:
    try:
        board = Board(level, Arena(int(megabytes * 2**20)), Deadline(perf_counter() + seconds))
        if board.sealed:
            return None
        deadlock = evaluator_at_start(board, ALL_RULES)[1].find_deadlock()
    except (OutOfMemoryError, OutOfTimeError):
        return None
    if deadlock is None:
        return None
    rule = ALL_RULES[deadlock[0]]
    culprits = sorted({board.shown(square) for square in deadlock[1] if board.is_shown(square)})
    return Diagnosis("dead", **caught_by(rule).as_dict(), rule=rule, culprits=culprits)


def _push_ends(game: Solution) -> list[int]:
    """The number of moves played after 0, 1, 2... pushes."""
    return [0, *(number for number, letter in enumerate(game.lurd, 1) if letter.isupper())]
