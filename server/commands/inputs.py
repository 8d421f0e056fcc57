"""The FILE argument, and the options that commands on a level file share."""

import re
import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

import click

from sokoscope.server.commands.output import warn
from sokoscope.solver.errors import NoBoardError, SettingsError, SokoscopeError
from sokoscope.solver.formats import Collection
from sokoscope.solver.formats.dialects.symbols import EXAMPLE, MEANINGS, Symbols
from sokoscope.solver.formats.loading import (
    LADDER_NAME,
    ladder_path,
    means_ladder,
    read_bytes,
    read_named,
)
from sokoscope.solver.message import Message, placed
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.limits import MAX_FILE_BYTES

BUNDLED = LADDER_NAME

_Command = TypeVar("_Command", bound=Callable[..., object])
_SYMBOLS = "sokoscope.symbols"
_ADVICE = Message(
    "To read boards in other characters, say what each is, as in --symbols '{example}'",
    code="use_symbols",
    example=EXAMPLE,
)


def _keep_symbols(ctx: click.Context, _: click.Parameter, symbols: str | None) -> None:
    try:
        Symbols(symbols or "")
    except SettingsError as error:
        raise click.BadParameter(str(error)) from None
    ctx.meta[_SYMBOLS] = symbols


def given_symbols() -> str | None:
    """What `--symbols` says, if a command is running."""
    ctx = click.get_current_context(silent=True)
    return ctx.meta.get(_SYMBOLS) if ctx else None


symbols_option = click.option(
    "--symbols",
    metavar="LIST",
    callback=_keep_symbols,
    expose_value=False,
    help=f"What other characters in the boards are, as in '{EXAMPLE}'. "
    f"Each is one of: {', '.join(MEANINGS)}.",
)


def file_argument(command: _Command) -> _Command:
    """FILE, and the `--symbols` that `open_collection` reads it with."""
    return click.argument("file")(symbols_option(command))


def level_option(default: str = "all") -> Callable[[_Command], _Command]:
    summary = f"A number (3), a list (1-10,15) or a title.  [default: {default}]"
    return click.option("--level", "selection", metavar="WHICH", help=summary)


def levels_argument(command: _Command) -> _Command:
    """FILE and `--level`, for `open_levels`."""
    return file_argument(level_option()(command))


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")

_RANGE = re.compile(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?")


def read_input(file: str) -> bytes:
    """The bytes of a path, of standard input for `-`, or of the bundled levels for `ladder`."""
    if means_ladder(file):
        return read_bytes(ladder_path())
    return sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if file == "-" else read_bytes(file)


def open_collection(file: str) -> Collection:
    """Read FILE, and print the warnings that concern the file as a whole."""
    name = "standard input" if file == "-" else file
    try:
        collection = read_named(
            read_input(file), name, None if means_ladder(file) else given_symbols()
        )
    except NoBoardError as error:
        raise NoBoardError(
            placed("{cause}. {advice}", code="advised", cause=error, advice=_ADVICE)
        ) from None
    for warning in collection.warnings:
        warn(warning)
    if all(level.error for level in collection):
        warn(f"no level is valid. {_ADVICE}")
    return collection


def open_levels(file: str, selection: str | None) -> tuple[Collection, dict[int, Level]]:
    collection = open_collection(file)
    return collection, select_levels(collection, selection)


def select_levels(levels: Sequence[Level], selection: str | None) -> dict[int, Level]:
    """The levels that `--level` names, by their numbers from 1, in the order asked for.

    Titles are often numbers too, so a title counts only if the text is no list of level numbers.
    """
    if selection is None:
        return dict(enumerate(levels, 1))
    numbers = _listed(selection, len(levels)) or _titled(selection, levels)
    if not numbers and len(levels) == 1:
        raise SokoscopeError(
            "no level has the number or title {selection!r}; the file has only level 1",
            code="not_the_only_level",
            selection=selection,
        )
    if not numbers:
        raise SokoscopeError(
            "no level has the number or title {selection!r}; the file has levels 1-{levels}",
            code="no_such_level",
            selection=selection,
            levels=len(levels),
        )
    return {number: levels[number - 1] for number in numbers}


def _listed(selection: str, count: int) -> list[int]:
    numbers: list[int] = []
    for part in selection.split(","):
        if not (found := _RANGE.fullmatch(part)):
            return []
        first, last = int(found[1]), int(found[2] or found[1])
        if not 1 <= first <= last <= count:
            return []
        numbers += range(first, last + 1)
    return numbers


def _titled(title: str, levels: Sequence[Level]) -> list[int]:
    titles = {number: level.title for number, level in enumerate(levels, 1)}
    exact = [number for number in titles if titles[number] == title]
    return exact or [number for number in titles if titles[number].casefold() == title.casefold()]
