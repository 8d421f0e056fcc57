"""`sokoscope list`: the levels in a file."""

import click

from sokoscope.server.commands.base import Command
from sokoscope.server.commands.inputs import json_option, levels_argument, open_levels
from sokoscope.server.commands.output import echo, echo_json, echo_table
from sokoscope.solver.model.level import Level


@click.command("list", cls=Command, short_help="List the levels in a file.")
@levels_argument
@json_option
def command(file: str, selection: str | None, as_json: bool) -> None:
    """List the levels in FILE, invalid ones too. FILE may be - for standard input."""
    collection, levels = open_levels(file, selection)
    if as_json:
        echo_json(*(_record(number, level) for number, level in levels.items()))
        return
    if collection.title:
        echo(collection.title, "")
    rows = [_row(number, level) for number, level in levels.items()]
    headings = (
        "Level",
        "Title",
        "Size",
        "Boxes",
        "Problem" if any(row[-1] for row in rows) else "",
    )
    echo_table(headings, rows, right=("Level", "Size", "Boxes"))


def _record(number: int, level: Level) -> dict[str, object]:
    record: dict[str, object] = {
        "level": number,
        "title": level.title,
        "width": level.width,
        "height": level.height,
        "boxes": level.boxes,
    }
    if error := level.error:
        record["error"] = {**error.cause.as_dict(), "row": error.row, "column": error.column}
    if warnings := level.warnings:
        record["warnings"] = warnings
    return record


def _row(number: int, level: Level) -> tuple[str, ...]:
    # One very long title would otherwise widen every row.
    title = level.title if len(level.title) <= 60 else f"{level.title[:57]}..."
    refusal = f"invalid: {level.error}" if level.error else "; ".join(level.warnings)
    return str(number), title, f"{level.width} x {level.height}", str(level.boxes), refusal
