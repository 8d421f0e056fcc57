"""The SOLUTION argument of `verify` and `optimize`: which moves are meant for which level."""

import csv
import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby

import click

from sokoscope.server.commands.inputs import open_levels, read_input
from sokoscope.server.commands.report import HEADING
from sokoscope.solver.errors import FileError, LevelError, MoveError
from sokoscope.solver.formats import Collection, decode, read
from sokoscope.solver.formats.solutions.push_list import LURD_LABEL
from sokoscope.solver.formats.solutions.transcript import Excerpt, has_moves, read_attempt
from sokoscope.solver.model.level import Cell, Level, cells
from sokoscope.solver.model.limits import MAX_FILE_BYTES
from sokoscope.solver.slices import finish

_PATH_LIKE = re.compile(r"[^\n]*(?:[/\\]|\.[A-Za-z])[^\n]*")
_FILE_NAME = re.compile(r"\S*|.*\.[a-z]{2,4}")
_JSON_LEVEL = re.compile(r'^\{"level": ?([0-9]{1,9}),.*"lurd": ?"(\w*)".*$', re.MULTILINE)
_SAVED_GAME = re.compile(r"save ?game|snapshot", re.IGNORECASE)


def open_attempts(
    file: str, selection: str | None, solution: str | None
) -> tuple[Collection, dict[int, Level], dict[int, list[str]]]:
    """As `open_levels`, and the attempts at each level: those in SOLUTION, or else in FILE."""
    if file == solution == "-":
        raise click.UsageError("only one of FILE and SOLUTION can be standard input")
    collection, levels = open_levels(file, selection)
    if solution is None:
        attempts = {number: stored_attempts(level) for number, level in levels.items()}
    else:
        attempts = attempts_in(solution_text(solution), levels, len(collection))
    for number, level in levels.items():
        if not attempts[number] and not level.error and "$" not in str(level):
            attempts[number] = [""]  # it starts solved, and no file can store zero moves
    if not any(attempts.values()):
        if solution is None:
            raise FileError(
                "no solution to check for these levels: FILE stores none; give a SOLUTION",
                code="none_stored",
            )
        raise FileError(
            "no solution to check for these levels: SOLUTION has none", code="none_given"
        )
    return collection, levels, attempts


def solution_text(argument: str) -> str:
    """The text of the file that `argument` names, or else `argument` itself."""
    # Path.exists raises on a long solution, as a name that is too long.
    exists = os.path.exists(argument)  # noqa: PTH110
    if not (exists or argument == "-" or _is_path(argument)):
        return argument
    data = read_input(argument)
    if len(data) > MAX_FILE_BYTES:
        raise FileError(
            "{file}: the file is over the limit of {limit} MB",
            code="moves_too_large",
            file=argument,
            limit=MAX_FILE_BYTES >> 20,
        )
    try:
        return decode(data)
    except FileError:
        raise FileError(
            "{file}: the file is binary; expected moves as text", code="moves_binary", file=argument
        ) from None


def _is_path(argument: str) -> bool:
    """Captions have slashes and dots too, as in `Solution 2/2 RR`."""
    if not _PATH_LIKE.fullmatch(argument):
        return False
    return bool(_FILE_NAME.fullmatch(argument)) or not has_moves(argument)


def stored_attempts(level: Level) -> list[str]:
    """A saved game does not claim to be a solution, so it is not judged as one."""
    return [stored.moves for stored in level.solutions if not _SAVED_GAME.match(stored.caption)]


def attempts_in(text: str, levels: Mapping[int, Level], total: int) -> dict[int, list[str]]:
    """The attempts at each of `levels`, which were chosen from a file of `total` levels."""
    if found := _numbered(text, levels) or _from_level_file(text, levels):
        return found
    if pieces := _one_each(text, levels, total):
        return {number: [piece] for number, piece in pieces.items()}
    if len(levels) == 1:
        return {number: [text] for number in levels}
    raise FileError(
        "cannot tell which moves are for which of the {levels:levels}: give one line or one "
        "paragraph for each, or choose one with --level",
        code="moves_unmatched",
        levels=len(levels),
    )


def _records(text: str) -> dict[int, list[str]]:
    """The moves in what a command printed with `--json` or `--csv`, by level."""
    pairs = _JSON_LEVEL.findall(text)
    if text.startswith("level,title,"):
        with suppress(csv.Error):
            rows = csv.DictReader(text.splitlines())
            pairs = [(row["level"], row["lurd"]) for row in rows if row.get("lurd")]
    found: dict[int, list[str]] = defaultdict(list)
    for number, lurd in pairs:
        with suppress(ValueError):
            found[int(number)].append(lurd)
    return found


def _sections(text: str) -> dict[int, list[str]]:
    """The text under each heading such as `Level 3`, which `solve` prints."""
    is_ours = LURD_LABEL in text
    if "##" in text and not is_ours:  # they are the titles in a level file
        return {}
    headings = list(HEADING.finditer(text))
    ends = [heading.start() for heading in headings[1:]] + [len(text)]
    found: dict[int, list[str]] = defaultdict(list)
    line, start = 1, 0
    for heading, end in zip(headings, ends, strict=False):
        line, start = line + text.count("\n", start, heading.start()), heading.start()
        attempts = found[int(heading[1])]
        if not is_ours or has_moves(text[heading.end() : end]):
            attempts.append(Excerpt(text[start:end], line))
    return found


def _numbered(text: str, levels: Mapping[int, Level]) -> dict[int, list[str]]:
    """Output that numbers its levels. The number of a lone level does not matter."""
    found = _records(text) or _sections(text)
    if len(found) == len(levels) == 1:
        (attempts,) = found.values()
        return {} if HEADING.search(text) else dict.fromkeys(levels, attempts)
    return {number: found.get(number, []) for number in levels} if found else {}


def _from_level_file(text: str, levels: Mapping[int, Level]) -> dict[int, list[str]]:
    """The solutions that a level file, such as `solve -o` writes, stores for the same boards."""
    try:
        boards = read(text)
    except FileError:
        return {}
    by_board: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for board in boards:
        by_board[board.rows] += stored_attempts(board)
    stored = {number: by_board[level.rows] for number, level in levels.items()}
    if not any(board.solutions for board in boards):
        return {} if has_moves(text) else stored
    (number, level), *others = levels.items()
    is_one_game = len(boards) > 1 and all(_walls(board) == _walls(level) for board in boards)
    if is_one_game and not others and not any(_solves(one, level) for one in stored[number]):
        return {} if _solves(text, level) else stored
    return stored


def _walls(level: Level) -> list[Cell]:
    return cells(level, "#")


def _one_each(text: str, levels: Mapping[int, Level], total: int) -> dict[int, str]:
    """A file of moves alone, with a line or a paragraph for each level or each chosen level."""
    if len(levels) == 1 and (total == 1 or _solves(text, *levels.values())):
        return {}
    lines = [Excerpt(line, n) for n, line in enumerate(text.removesuffix("\n").split("\n"), 1)]
    runs = (list(run) for filled, run in groupby(lines, lambda line: bool(line.strip())) if filled)
    paragraphs = [Excerpt("\n".join(run), run[0].first_line) for run in runs]
    filled = [line for line in lines if line.strip()]
    splits = [
        [line for line in filled if has_moves(line)],
        [paragraph for paragraph in paragraphs if has_moves(paragraph)],
        paragraphs,
        filled,
        lines,  # a level that starts solved has an empty line
    ]
    numberings: list[Sequence[int]] = [range(1, total + 1), list(levels)]
    for numbers in numberings:
        for pieces in splits:
            if len(pieces) == len(numbers) > 1:
                by_number = dict(zip(numbers, pieces, strict=True))
                chosen: dict[int, str] = {number: by_number[number] for number in levels}
                if any(map(has_moves, chosen.values())) or len(levels) > 1:
                    return chosen
    return {}


def _solves(text: str, level: Level) -> bool:
    with suppress(MoveError, LevelError):
        return finish(read_attempt(level, text)).solved
    return False
