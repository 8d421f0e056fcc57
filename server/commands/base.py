"""How every command starts and ends: `@click.command(cls=Command)`."""

import io
import sys
from enum import IntEnum

import click

from sokoscope.server.commands.output import complain, notify
from sokoscope.server.manual.programs import as_typed
from sokoscope.solver.errors import SokoscopeError
from sokoscope.solver.text import safe


class Exit(IntEnum):
    """Exit codes. Of several outcomes, the highest is reported."""

    OK = 0
    FAILED = 1
    """A level was unsolvable or hit a limit, or a solution was wrong."""
    REFUSED = 2
    """Bad usage, a refused file or an invalid level."""
    INTERNAL_ERROR = 70
    INTERRUPTED = 130
    BROKEN_PIPE = 141

    @classmethod
    def of(cls, status: str) -> "Exit":
        return {"solved": cls.OK, "invalid": cls.REFUSED}.get(status, cls.FAILED)


class Command(click.Command):
    """A command whose function may return an `Exit`, and whose errors are one safe line."""

    def get_help(self, ctx: click.Context) -> str:
        usage, gap, rest = super().get_help(ctx).partition("\n\n")
        return usage + gap + as_typed(rest)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal is UTF-8
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:  # may quote a file name
            raise click.UsageError(safe(error.format_message()), ctx) from None

    def invoke(self, ctx: click.Context) -> None:
        try:
            code = super().invoke(ctx)
        except SokoscopeError as error:
            complain(error)
            code = Exit.REFUSED
        except KeyboardInterrupt:
            notify("Interrupted.")
            code = Exit.INTERRUPTED
        ctx.exit(int(code or Exit.OK))
