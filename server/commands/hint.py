"""`sokoscope hint`."""

from typing import Any

import click

from sokoscope.server.commands.base import Exit
from sokoscope.server.commands.inputs import json_option, levels_argument, open_levels
from sokoscope.server.commands.output import echo, echo_json, warn
from sokoscope.server.commands.report import heading, warn_about
from sokoscope.server.commands.search_options import SearchCommand, setting_options
from sokoscope.solver.formats.solutions.transcript import read_attempt
from sokoscope.solver.model.level import Level
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.slices import finish
from sokoscope.solver.text import counted
from sokoscope.solver.tools.coach import Hint, hint


@setting_options("cost", "time_limit", "memory_limit", "node_limit")
@click.command("hint", cls=SearchCommand)
@levels_argument
@click.option("--after", default="", metavar="LURD", help="The moves played so far.")
@click.option(
    "--depth",
    type=click.IntRange(min=0),
    default=1,
    show_default=True,
    metavar="N",
    help="How many pushes to show; 0 is all.",
)
@json_option
def command(
    file: str, selection: str | None, after: str, depth: int, as_json: bool, **flags: Any
) -> Exit:
    """Show the next pushes from a position."""
    settings = Settings(**flags)
    code = Exit.OK
    _, levels = open_levels(file, selection)
    for number, level in levels.items():
        warn_about(number, level)
        found = _hint(level, after, depth, settings)
        if as_json:
            echo_json({"level": number, "title": level.title, **found.as_dict()})
        else:
            _show(heading(number, level), found)
        code = max(code, Exit.of(found.result.status))
    return code


def _hint(level: Level, after: str, depth: int, settings: Settings) -> Hint:
    if level.error:
        return Hint(Result(status="invalid", message=level.error.message))
    played = finish(read_attempt(level, after))
    for warning in played.warnings:
        warn(warning)
    if played.error:
        return Hint(Result(status="invalid", message=played.error))
    return finish(hint(level, played.letters, depth, settings))


def _show(title: str, found: Hint) -> None:
    solution = found.result.solution
    if solution is None:
        echo(f"{title}: {found.result.message}")
    elif not solution.pushes:
        echo(f"{title}: already solved.")
    else:
        echo(f"{title}: {counted(solution.pushes, 'pushes')} to go. {found.result.message}")
        echo(*(f"  {number}. {push}" for number, push in enumerate(found.pushes, 1)))
        echo(f"LURD: {found.lurd}")
