"""`sokoscope export`. It lives with the server because it packs up the page."""

from pathlib import Path
from typing import Any

import click

from sokoscope.server.commands.base import Exit
from sokoscope.server.commands.inputs import open_levels, symbols_option
from sokoscope.server.commands.output import echo, notify, warn
from sokoscope.server.commands.plugin_option import note_unused, plugin_option
from sokoscope.server.commands.report import heading, warn_about
from sokoscope.server.commands.search_options import DEFAULTS, SearchCommand, setting_options
from sokoscope.server.export.recording import DEFAULT_STEPS, ExportRecorder
from sokoscope.solver.errors import FileError
from sokoscope.solver.formats.atomic import write_atomically
from sokoscope.solver.model.level import Level
from sokoscope.solver.search.inspect.opening import SearchName, open_timeline
from sokoscope.solver.search.inspect.timeline import Timeline
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.solving import search_in_slices
from sokoscope.solver.slices import finish
from sokoscope.solver.text import counted


@setting_options(*DEFAULTS)
@click.command("export", cls=SearchCommand)
@click.argument("file", required=False)
@symbols_option
@click.option(
    "--trace",
    metavar="TRACE",
    help="Save this trace of your own search. FILE is needed only if it names no level.",
)
@click.option(
    "--level", "selection", metavar="WHICH", help="A number or a title.  [default: the first]"
)
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="FILE.html for the search, FILE.gif for its solution.",
)
@click.option(
    "--steps",
    type=click.IntRange(1, 10_000),
    default=DEFAULT_STEPS,
    show_default=True,
    metavar="N",
    help="Most steps that the page holds. It holds the end of the search too.",
)
@plugin_option
def command(
    file: str | None,
    trace: str | None,
    selection: str | None,
    output: Path,
    steps: int,
    **flags: Any,
) -> Exit:
    """Save a search as an offline page, or its solution as a GIF.

    The page is one HTML file, which steps and plays with no server and no network.
    """
    if output.suffix.lower() not in (".html", ".htm", ".gif"):
        raise click.UsageError("-o takes a file whose name ends in .html or .gif")
    if not output.parent.is_dir():
        raise FileError(
            "cannot save to {file}: there is no folder {folder}",
            code="no_output_folder",
            file=output,
            folder=output.parent,
        )
    settings = Settings(**flags)
    is_gif = output.suffix.lower() == ".gif"
    if trace is not None:
        if settings != Settings(**DEFAULTS):
            raise click.UsageError("a trace was recorded already, so search options do not apply")
        from sokoscope.server.commands.tracing import open_trace  # `--help` need not wait

        levels = open_levels(file, selection)[1] if file else {}
        search = open_trace(trace, [*levels.values()])
        level = search.level
        number = next((at for at in levels if levels[at] is level), 1)
        made = _gif(_ending(search)) if is_gif else _page(search, level.title, steps)
    else:
        note_unused([settings])
        number, level = _first_level(file, selection)
        made = (
            _gif(finish(search_in_slices(level, settings)))
            if is_gif
            else _page(open_timeline(SearchName.of(level, settings)), level.title, steps)
        )
    if made is None:
        return Exit.FAILED
    data, contents = made
    try:
        write_atomically(output, data)
    except OSError as error:
        raise FileError(
            "cannot save to {file}: {cause}", code="cannot_save", file=output, cause=error.strerror
        ) from None
    echo(heading(number, level), f"Saved {output} ({len(data) / 1000:,.0f} kB): {contents}")
    return Exit.OK


def _first_level(file: str | None, selection: str | None) -> tuple[int, Level]:
    if file is None:
        raise click.UsageError("Missing argument 'FILE'.")
    (number, level), *others = open_levels(file, selection)[1].items()
    if others:
        warn(f"only level {number} is exported; choose another with --level")
    warn_about(number, level)
    return number, level


def _ending(search: Timeline) -> Result:
    search.run()
    result = search.result()
    assert result
    return result


def _page(search: Timeline, title: str, steps: int) -> tuple[bytes, str]:
    from sokoscope.server.export.page import offline_page  # `--help` need not wait for Flask

    recorder = ExportRecorder(search, title, steps)
    html = offline_page(finish(recorder.record()))
    total, result = counted(recorder.all_steps, "steps"), recorder.result
    assert result
    held = f"cut short to the first {recorder.last_step:,} of {total}, and the end"
    contents = f"{held if recorder.cut_short else total}. {result.message}"
    return html.encode(errors="replace"), contents


def _gif(result: Result) -> tuple[bytes, str] | None:
    from sokoscope.solver.render.gif import solution_gif

    if result.solution is None:
        notify(f"There is no solution to draw. {result.message}")
        return None
    pushes = counted(result.solution.pushes, "pushes")
    return solution_gif(result.solution), f"{pushes}. {result.message}"
