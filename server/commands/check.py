"""`sokoscope check`."""

from itertools import zip_longest

import click
import msgspec

from sokoscope.server.commands.base import Command, Exit
from sokoscope.server.commands.inputs import (
    BUNDLED,
    json_option,
    level_option,
    open_levels,
    symbols_option,
)
from sokoscope.server.commands.output import echo, echo_json, echo_table, warn
from sokoscope.solver.plugins.plugin import install, read_plugin
from sokoscope.solver.referee.plugins import BUNDLED_TITLES, check
from sokoscope.solver.referee.report import Picture, Report
from sokoscope.solver.slices import finish

_KEY = "# wall, @ player, $ box, . goal, * box on a goal, + player on a goal"


@click.command("check", cls=Command)
@click.argument("plugin_file", metavar="FILE.py")
@click.argument("levels_file", metavar="[LEVELS]", required=False)
@level_option("all, or the small bundled ones")
@symbols_option
@json_option
def command(
    plugin_file: str, levels_file: str | None, selection: str | None, as_json: bool
) -> Exit:
    """Test a plugin against the true costs of small levels.

    Draws the smallest position where its heuristic overestimates or is inconsistent, or where
    is_dead prunes a solvable state. Then compares its node counts with the built-in choices.
    """
    plugin = read_plugin(plugin_file)
    _, chosen = open_levels(levels_file or BUNDLED, selection)
    levels = list(chosen.values())
    if levels_file is None and selection is None:
        levels = [level for level in levels if level.title in BUNDLED_TITLES]
    install([plugin])
    try:
        report = finish(check(plugin, levels))
    finally:
        install([])
    for note in report.notes:
        warn(note)
    if as_json:
        echo_json(msgspec.to_builtins(report))
    else:
        _print(report)
    return Exit.OK if report.passed else Exit.FAILED


def _print(report: Report) -> None:
    echo(report.summary, "")
    for finding in report.findings:
        echo(f"{'FAIL' if finding.failures else 'ok':<6}{finding.message}")
        if finding.pictures:
            lines = [f"The smallest, from {finding.title}:", "", *_side_by_side(finding.pictures)]
            echo(*(f"      {line}".rstrip() for line in lines), "")
    if not report.passed:
        echo(_KEY)
    for race in report.races:
        echo("", race.caption)
        echo_table(race.headings, race.rows, right=race.headings[1:])


def _side_by_side(pictures: list[Picture]) -> list[str]:
    columns = [[*picture.rows, picture.caption] for picture in pictures]
    width = max(map(len, columns[0])) + 4
    return ["".join(part.ljust(width) for part in line) for line in zip_longest(*columns)]
