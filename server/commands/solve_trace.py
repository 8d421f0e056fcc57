"""`solve --trace`: one search, with its steps written to a file."""

import sys
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

import click

from sokoscope.server.commands.batch import BatchItem
from sokoscope.server.commands.output import notify, warn
from sokoscope.solver.errors import FileError
from sokoscope.solver.model.level import Level
from sokoscope.solver.plugins.plugin import INSTALLED
from sokoscope.solver.plugins.searching import PluginSearch
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.search import Search
from sokoscope.solver.search.settings import Settings, adjusted
from sokoscope.solver.search.solving import SLICE_SECONDS, Watch, run_search
from sokoscope.solver.traces.recording import write_trace
from sokoscope.solver.traces.trace import TraceLimits


def traced_search(
    levels: dict[int, Level], settings: Settings, name: str, other_files: list[str]
) -> tuple[Settings, list[BatchItem[Result]]]:
    """The settings in force, and a batch of the one search."""
    if len(levels) > 1:
        raise click.UsageError(
            f"a trace is of one level, not {len(levels):,}; choose it with --level"
        )
    [(number, level)] = levels.items()
    settings = _traceable(settings)
    work = partial(_solve, level, settings, _take_output(name, other_files))
    return settings, [BatchItem(f"Level {number}", work)]


def _traceable(settings: Settings) -> Settings:
    """`auto` gives way to A*, as it does for every other switch of the textbook searches."""
    if not ALGORITHMS[adjusted(settings).algorithm].strong:
        return settings
    if settings.algorithm != "auto":
        textbook = ", ".join(name for name, entry in ALGORITHMS.items() if not entry.strong)
        raise click.UsageError(
            f"{settings.algorithm} takes several searches in turn, so it has no trace; "
            f"choose from {textbook}"
        )
    notify("Note: a trace is of a textbook search, so this runs A*. Choose another with -i.")
    return replace(settings, algorithm="astar")


def _take_output(name: str, others: list[str]) -> BinaryIO | Path:
    """If it is standard output, all else that the command prints goes to standard error."""
    if name == "-":
        stream = sys.stdout.buffer
        click.get_current_context().with_resource(redirect_stdout(sys.stderr))
        return stream
    if any(Path(name).resolve() == Path(other).resolve() for other in others):
        raise click.UsageError(f"--trace would overwrite {name}; give it a file of its own")
    return Path(name)


def _solve(level: Level, settings: Settings, output: BinaryIO | Path, watch: Watch) -> Result:
    if level.error:
        return run_search(level, settings, watch)[1]
    if not isinstance(output, Path):
        return _write(level, settings, output, watch)
    try:
        with output.open("wb") as file:
            return _write(level, settings, file, watch)
    except OSError as error:
        raise FileError(
            "cannot write the trace to {file}: {cause}",
            code="trace_not_written",
            file=output,
            cause=error.strerror,
        ) from None


def _write_plugins(level: Level, settings: Settings, file: BinaryIO, watch: Watch) -> Result:
    """A fault of the plugin's leaves its steps so far in the file."""
    search = PluginSearch(INSTALLED[settings.algorithm].path, level, settings, file.write)
    while search.result is None:
        watch(None)
        search.advance(seconds=SLICE_SECONDS)
        file.flush()
    if search.error:
        raise search.error
    return search.result


def _write(level: Level, settings: Settings, file: BinaryIO, watch: Watch) -> Result:
    if settings.algorithm in INSTALLED:
        return _write_plugins(level, settings, file, watch)
    size = 0

    def write(text: str) -> None:
        nonlocal size
        size += file.write(text.encode())

    def flush_and_watch(search: Search | None) -> None:
        file.flush()
        watch(search)

    result = write_trace(Search(level, settings), write, flush_and_watch)
    file.flush()
    limits = TraceLimits()
    if size > limits.bytes or result.expanded > limits.steps:
        warn("the trace is too long for Sokoscope to open; --node-limit makes a shorter one")
    return result
