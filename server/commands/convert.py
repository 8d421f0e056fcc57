"""`sokoscope convert`: a file in another format."""

from dataclasses import replace

import click

from sokoscope.server.commands.base import Command
from sokoscope.server.commands.inputs import file_argument, level_option, open_levels
from sokoscope.server.commands.output import echo_document, warn
from sokoscope.solver.formats import FORMATS, write


@click.command("convert", cls=Command, short_help="Rewrite a level file in another format.")
@file_argument
@click.option(
    "--to",
    "target",
    required=True,
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="The format to write; rle is one line a level.",
)
@level_option()
def command(file: str, target: str, selection: str | None) -> None:
    """Print the levels in FILE in another format. FILE may be - for standard input."""
    collection, levels = open_levels(file, selection)
    text, warnings = write(replace(collection, levels=tuple(levels.values())), target)
    for warning in warnings:
        warn(warning)
    echo_document(text)
