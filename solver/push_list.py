"""The push list that `solve` prints: writing it, reading it back, and filling in the walking."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from sokoscope.solver.errors import MoveError
from sokoscope.solver.level import Cell, Level
from sokoscope.solver.limits import MAX_MOVES
from sokoscope.solver.rules import STEPS, Game
from sokoscope.solver.solution import Push, Solution, push_cells, replay

_LURD_LABEL = "LURD:"
_PUSH_START = re.compile(r"(?:\d+[.):]?\s*)?(?:push\s+)?(?:the\s+)?box\s+at\b", re.IGNORECASE)
_PUSH_REST = re.compile(
    r"\s*row\s*(\d{1,6})[,\s]*column\s*(\d{1,6})[,:\s]*(up|down|left|right)\.?",
    re.IGNORECASE | re.ASCII,
)
_NUMBERED = re.compile(r"\d+\.\s")
_WRAPPED_LURD = re.compile(r"[lurdLURD]+")


def write_push_list(solution: Solution) -> list[str]:
    """A numbered line for each push, then the moves as LURD."""
    digits = len(str(solution.pushes))
    lines = [f"  {n:>{digits}}. {push}" for n, push in enumerate(solution.push_list, 1)]
    return [*lines, f"{_LURD_LABEL} {solution.lurd}".rstrip()]


def is_push_list(text: str) -> bool:
    return any(_PUSH_START.match(line) or line.startswith(_LURD_LABEL) for line in _lines(text))


def read_push_list(text: str) -> tuple[list[Push], str | None]:
    """The pushes, and the LURD if it is there. The rest of what `solve` prints is skipped."""
    pushes: list[Push] = []
    lurd: list[str] = []
    in_lurd = False
    for line in _lines(text):
        in_lurd = line.startswith(_LURD_LABEL) or (in_lurd and bool(_WRAPPED_LURD.fullmatch(line)))
        if in_lurd:
            lurd.append(line.removeprefix(_LURD_LABEL))
        elif (start := _PUSH_START.match(line)) and (
            rest := _PUSH_REST.fullmatch(line, start.end())
        ):
            pushes.append(Push(int(rest[1]), int(rest[2]), rest[3].lower()))
        elif start or _NUMBERED.match(line):
            raise MoveError(
                f"push {len(pushes) + 1:,} cannot be read: {line[:60]!r} "
                f"should be like '{Push(3, 4, 'up')}'"
            )
    return pushes, "".join(lurd) if lurd else None


def _lines(text: str) -> Iterator[str]:
    return (" ".join(line.split()) for line in text.splitlines())


def moves_for(level: Level, pushes: Iterable[Push]) -> Iterator[str]:
    """For each push, the letters of a shortest walk to the box and of the push itself."""
    game = Game(level)
    for number, push in enumerate(pushes, 1):
        try:
            letters = _walk_behind(game, push) + push.direction[0]
        except MoveError as error:
            raise MoveError(f"push {number:,} ({push}) {error}") from None
        if game.moves + len(letters) > MAX_MOVES:
            raise MoveError(f"the pushes take over {MAX_MOVES:,} moves, which is the limit")
        for letter in letters:
            game.move(letter)
        yield letters


def _walk_behind(game: Game, push: Push) -> str:
    box, target = push_cells(push)
    if box not in game.boxes:
        raise MoveError("names a square with no box")
    if target not in game.floor:
        raise MoveError("pushes the box into a wall")
    if target in game.boxes:
        raise MoveError("pushes the box into another box")
    behind = (2 * box[0] - target[0], 2 * box[1] - target[1])
    walks: dict[Cell, str] = {game.player: ""}
    queue = deque(walks)
    while behind not in walks:
        if not queue:
            raise MoveError("needs the player on a square that it cannot reach")
        row, column = here = queue.popleft()
        for letter, (down, right) in STEPS.items():
            cell = (row + down, column + right)
            if cell in game.floor and cell not in game.boxes and cell not in walks:
                walks[cell] = walks[here] + letter
                queue.append(cell)
    return walks[behind]


def solution_from(level: Level, pushes: Iterable[Push]) -> Solution:
    """The pushes played, with the walking filled in."""
    return replay(level, "".join(moves_for(level, pushes)))
