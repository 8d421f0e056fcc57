"""`sokoscope serve`."""

import os

import click

from sokoscope.server.library import Library
from sokoscope.solver.commands.base import Command
from sokoscope.solver.loading import load

DEFAULT_PORTS = range(8765, 8865)


@click.command("serve", cls=Command)
@click.argument(
    "files",
    nargs=-1,
    metavar="[FILE]...",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True),
)
@click.option(
    "--levels",
    "folders",
    multiple=True,
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, resolve_path=True),
    help="Offer the level files in this folder and below it. May be repeated.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help=f"0 is any free port.  [default: the first free one from {DEFAULT_PORTS[0]}]",
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="Where to listen. 0.0.0.0 lets other machines in.",
)
@click.option(
    "--total-memory",
    type=click.IntRange(1, 2**30),
    metavar="MB",
    help="What all searches together may use.  [default: half the machine's memory]",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def command(
    files: tuple[str, ...],
    folders: tuple[str, ...],
    port: int | None,
    host: str,
    total_memory: int | None,
    no_browser: bool,
) -> None:
    """Start the explorer, with any FILEs among its collections."""
    from sokoscope.server.listening import listen, serve  # `--help` need not wait for Flask

    for name in files:
        load(name)  # a refusal belongs in the terminal, now
    library = Library(list(map(os.fsencode, files)), list(map(os.fsencode, folders)))
    listener = listen(host, DEFAULT_PORTS if port is None else range(port, port + 1))
    serve(listener, host, library, total_memory, browser=not no_browser)
