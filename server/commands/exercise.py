"""`sokoscope exercise`."""

from importlib.resources import files
from pathlib import Path

import click

from sokoscope.server.commands.base import Command
from sokoscope.server.commands.output import echo
from sokoscope.solver.errors import FileError
from sokoscope.solver.message import Message

SHEET = "sheet.md"
KIT = (
    SHEET,
    "mine.py",
    "python.toml",
    "planner.c",
    "given.c",
    "given.h",
    "Makefile",
    "c.toml",
    "small.xsb",
    "medium.xsb",
    "large.xsb",
)


@click.command("exercise", cls=Command)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Write a starter kit for a planner of your own into FOLDER.

    It has the sheet, skeletons in Python and C, levels, and files to mark yourself with. A file
    that is already there is left as it is.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        written = [name for name in KIT if _copy_if_missing(name, folder)]
    except OSError as error:
        raise FileError(
            "cannot write the kit into {folder}: {cause}",
            code="kit_unwritable",
            folder=folder,
            cause=error.strerror,
        ) from None
    if written:
        echo(Message("Wrote {files}.", code="kit_written", files=written))
    if kept := [name for name in KIT if name not in written]:
        echo(Message("Already there, and left alone: {files}.", code="kit_kept", files=kept))
    echo(Message("Start by reading {sheet}.", code="kit_ready", sheet=folder / SHEET))


def _copy_if_missing(name: str, folder: Path) -> bool:
    content = (files("sokoscope.levels") / "exercise" / name).read_bytes()
    try:
        copy = (folder / name).open("xb")
    except FileExistsError:
        return False
    try:
        with copy:
            copy.write(content)
    except BaseException:
        (folder / name).unlink()  # or the next run would take half a file for the student's
        raise
    return True
