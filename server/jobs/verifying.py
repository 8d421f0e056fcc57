"""Checking a solution that was pasted into the page."""

from collections.abc import Generator
from contextlib import suppress
from typing import Annotated, Any

import msgspec

from sokoscope.solver.errors import MoveError
from sokoscope.solver.formats import read_moves
from sokoscope.solver.level import Level
from sokoscope.solver.push_list import is_push_list, moves_for, read_push_list
from sokoscope.solver.rules import DIRECTION_NAMES, Game
from sokoscope.solver.settings import Settings
from sokoscope.solver.verification import Verifier

PROOF_MEGABYTES = 256
_SLICE_SECONDS = 0.005


class _Request(msgspec.Struct):
    rows: tuple[str, ...]
    solution: str
    cost: str = "pushes"
    seconds: Annotated[float, msgspec.Meta(ge=0, le=60)] = 0
    """How long to search for a shorter solution; with 0, the moves are only replayed."""


def verify_solution(body: bytes) -> Generator[None, None, dict[str, Any]]:
    request = msgspec.json.decode(body, type=_Request)
    level = Level(request.rows)
    settings = Settings(cost=request.cost, time_limit=request.seconds, memory_limit=PROOF_MEGABYTES)
    verifier = Verifier(level, [request.solution], settings if request.seconds else None)
    while not verifier.run(seconds=_SLICE_SECONDS):
        yield
    [answer] = verifier.results()
    fault = None
    if not answer.solution and not level.error:
        with suppress(MoveError):  # text that cannot be read has no move to point at
            fault = yield from _first_fault(level, request.solution)
    return {**answer.as_dict(), "fault": fault}


def _first_fault(level: Level, text: str) -> Generator[None, None, dict[str, Any] | None]:
    """The legal moves `before` an illegal one, and the square and direction that it starts in."""
    pushes, lurd = read_push_list(text) if is_push_list(text) else ([], text)
    walks = []
    try:
        for walk in moves_for(level, pushes):
            walks.append(walk)
            yield
    except MoveError:
        return {"before": "".join(walks), **pushes[len(walks)]._asdict()}
    game, letters = Game(level), read_moves(lurd or "").lower()
    for letter in letters:
        try:
            game.move(letter)
        except MoveError:
            row, column = game.player
            start = {"row": row + 1, "column": column + 1, "direction": DIRECTION_NAMES[letter]}
            return {"before": letters[: game.moves], **start}
        yield
    return None
