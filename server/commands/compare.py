"""`sokoscope compare`: levels under several settings, as tables or as a report."""

import math
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import click

from sokoscope.server.commands.base import Exit
from sokoscope.server.commands.batch import BatchCommand, BatchItem, jobs_option, run_batch
from sokoscope.server.commands.inputs import json_option, levels_argument, open_levels
from sokoscope.server.commands.output import echo, echo_document, echo_json, echo_table, notify
from sokoscope.server.commands.plugin_option import note_unused, plugin_option
from sokoscope.server.commands.report import heading, warn_about
from sokoscope.server.commands.search_options import setting_options
from sokoscope.server.reports.records import as_csv_line, as_record, readable_seconds
from sokoscope.server.reports.study import Study
from sokoscope.solver.errors import FileError, SettingsError
from sokoscope.solver.formats.atomic import write_atomically
from sokoscope.solver.model.level import Level
from sokoscope.solver.search.measuring import Measurement
from sokoscope.solver.search.order import read_orders
from sokoscope.solver.search.recipe import NARROWING
from sokoscope.solver.search.registry import CHOICES
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.tools.comparison import (
    LIMITS,
    combinations,
    distinct_searches,
    measure,
    share_saved,
    within_limits,
)
from sokoscope.solver.tools.ladder import LADDER, Rung

LISTED = (*CHOICES, "order", "weight", *NARROWING)

_FIGURES = ("Pushes", "Moves", "Expanded", "Saved", "Generated", "Seconds")


@dataclass(frozen=True)
class Row:
    number: int
    level: Level
    rung: Rung | None
    measurement: Measurement
    previous: Result | None
    """The result of the rung before."""

    @property
    def result(self) -> Result:
        return self.measurement.result

    @property
    def saved(self) -> float | None:
        return share_saved(self.previous, self.result) if self.previous else None

    @property
    def saved_is_lower_bound(self) -> bool:
        return self.saved is not None and bool(self.previous and self.previous.status == "limit")

    def as_dict(self) -> dict[str, Any]:
        before: dict[str, Any] = {"level": self.number, "title": self.level.title}
        if not self.rung:
            return as_record(before, self.measurement, {})
        before |= {"rung": self.rung.label, "saved": self.saved and round(self.saved, 6)}
        after = {"saved_is_lower_bound": self.saved_is_lower_bound}
        return as_record(before, self.measurement, after)


@setting_options(*LIMITS)
@setting_options(*LISTED, multiple=True)
@click.command("compare", cls=BatchCommand)
@levels_argument
@click.option("--ladder", is_flag=True, help="Climb from tree search to A*, one idea at a time.")
@jobs_option
@plugin_option
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV for a spreadsheet.")
@click.option(
    "--report",
    metavar="FILE.html",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write one page of averages and charts, in place of a table for each level.",
)
def command(
    file: str,
    selection: str | None,
    ladder: bool,
    jobs: int,
    as_json: bool,
    as_csv: bool,
    report: Path | None,
    **flags: Any,
) -> Exit:
    """Compare search settings on the levels in FILE.

    Runs every combination of the listed settings. Commas separate the values to compare, and +
    joins pruning rules into one value.

    \b
      sokoscope compare FILE -i bfs,astar --prune none,dead-square+square,all
      sokoscope compare FILE --ladder
      sokoscope compare FILE -i bfs,astar --heuristic manhattan,matching --report lab.html
    """
    if as_json and as_csv:
        raise click.UsageError("choose one of --json and --csv")
    plan = _report_plan(report, ladder, flags) if report else _plan(ladder, flags)
    note_unused(settings for _, settings in plan)
    collection, levels = open_levels(file, selection)
    runs = [(number, rung, settings) for number in levels for rung, settings in plan]
    rows: dict[int, Row] = {}
    tables = _Tables([settings for _, settings in plan])
    title = collection.title or ("" if file == "-" else Path(file).stem)
    study = Study(title, [settings for _, settings in plan], levels)

    def show(index: int, measurement: Measurement) -> None:
        number, rung, _ = runs[index]
        below = rows.get(index - 1) if rung and rung is not LADDER[0] else None
        previous = below.result if below else None
        row = rows[index] = Row(number, levels[number], rung, measurement, previous)
        study.add(number, measurement)
        if index % len(plan) == 0:
            warn_about(number, row.level)
        if as_json:
            echo_json(row.as_dict())
        elif as_csv:
            echo_document(as_csv_line(row.as_dict(), with_header=len(rows) == 1))
        elif not report:
            tables.add(row)

    tasks = [
        BatchItem(
            f"Level {number}, {rung.label if rung else settings.algorithm}",
            partial(measure, levels[number], settings),
        )
        for number, rung, settings in runs
    ]
    try:
        run_batch(tasks, jobs, show=show)
    finally:
        tables.flush()
        if report and rows:
            _save(report, study)
    if ladder and not (as_json or as_csv):
        echo("")
        echo_table(["Rung", "What it adds"], [[rung.label, rung.idea] for rung in LADDER])
    return max(map(_exit_code, rows.values()))


def _plan(ladder: bool, flags: dict[str, Any]) -> list[tuple[Rung | None, Settings]]:
    limits = Settings(**{name: flags[name] for name in LIMITS})
    listed = {name: _values(name, flags[name]) for name in LISTED if flags[name]}
    if ladder and listed:
        flag = next(iter(listed)).replace("_", "-")
        raise click.UsageError(f"--ladder has its own settings; leave out --{flag}")
    if ladder:
        return [(rung, within_limits(rung.settings, limits)) for rung in LADDER]
    if not listed:
        raise click.UsageError(
            "list the settings to compare, such as -i bfs,astar, or use --ladder"
        )
    return [(None, settings) for settings in combinations(limits, listed)]


def _report_plan(
    report: Path, ladder: bool, flags: dict[str, Any]
) -> list[tuple[Rung | None, Settings]]:
    """Refuses now what would otherwise fail only after all the searching."""
    if ladder:
        raise click.UsageError("choose one of --ladder and --report")
    if report.suffix.lower() not in (".html", ".htm"):
        raise click.UsageError("--report takes a file whose name ends in .html")
    if not report.parent.is_dir():
        raise FileError(
            "cannot save to {file}: there is no folder {folder}",
            code="no_output_folder",
            file=report,
            folder=report.parent,
        )
    if flags["heuristic"] and not flags["algorithm"]:
        flags = flags | {"algorithm": ("astar",)}
    return [(None, one) for one in distinct_searches(one for _, one in _plan(False, flags))]


def _save(report: Path, study: Study) -> None:
    from sokoscope.server.reports.page import report_page  # slow to import

    try:
        write_atomically(report, report_page(study).encode())
    except OSError as error:
        raise FileError(
            "cannot save to {file}: {cause}", code="cannot_save", file=report, cause=error.strerror
        ) from None
    notify(f"Saved {report}. {study.coverage()}")


def _values(name: str, given: tuple[str, ...]) -> list[Any]:
    if name == "order":
        return [order for text in given for order in read_orders(text)]
    values = [value.strip() for value in ",".join(given).split(",")]
    if name in NARROWING:
        if not all(value.isdecimal() and len(value) < 20 for value in values):
            raise SettingsError(
                "{setting} must be a list of whole numbers, not {value!r}",
                code="numbers_unreadable",
                setting=name.replace("_", " "),
                value=",".join(given),
            )
        return [int(value) for value in values]
    if name != "weight":
        return [value.replace("+", ",") if name == "prune" else value for value in values]
    try:
        return [float(value) for value in values]
    except ValueError:
        raise SettingsError(
            "weight must be a list of numbers, not {value!r}",
            code="weights_unreadable",
            value=",".join(given),
        ) from None


def _exit_code(row: Row) -> Exit:
    """Running out of nodes is what the ladder's tree search is there to show."""
    expected = row.rung and row.result.expanded == row.rung.settings.node_limit > 0
    return Exit.OK if expected else Exit.of(row.result.status)


class _Tables:
    """Gathers rows, and prints each level's table when it is complete."""

    def __init__(self, plan: list[Settings]) -> None:
        varying = [name for name in LISTED if len({getattr(one, name) for one in plan}) > 1]
        self._columns = varying or ["algorithm"]
        self._size = len(plan)
        self._rows: list[Row] = []
        self._printed = False

    def add(self, row: Row) -> None:
        if self._rows and self._rows[0].number != row.number:
            self.flush()
        self._rows.append(row)
        if len(self._rows) == self._size:
            self.flush()

    def flush(self) -> None:
        rows, self._rows = self._rows, []
        if not rows:
            return
        echo(*[""] * self._printed, heading(rows[0].number, rows[0].level))
        self._printed = True
        if error := rows[0].level.error:
            echo(f"Invalid: {error}.")
            return
        cells = [self._cells(row) for row in rows]
        echo_table(list(cells[0]), [list(line.values()) for line in cells], right=_FIGURES)
        echo(*dict.fromkeys(row.result.message for row in rows if row.result.status == "limit"))

    def _cells(self, row: Row) -> dict[str, str]:
        result, solution = row.result, row.result.solution
        used = row.measurement.settings
        settings = {
            name.replace("_", " ").capitalize(): _spelt(getattr(used, name))
            for name in self._columns
        }
        outcome = "minimal" if result.optimal else "not proved"
        return {
            **({"Rung": row.rung.label} if row.rung else settings),
            "Expanded": f"{result.expanded:,}",
            **({"Saved": _saving(row)} if row.rung else {"Generated": f"{result.generated:,}"}),
            "Seconds": readable_seconds(result.seconds),
            "Pushes": f"{solution.pushes:,}" if solution else "-",
            "Moves": f"{solution.moves:,}" if solution else "-",
            "Result": f"solved, {outcome}" if solution else result.status,
        }


def _spelt(value: str | float) -> str:
    return value.replace(",", "+") if isinstance(value, str) else f"{value:.12g}"


def _saving(row: Row) -> str:
    if row.saved is None:
        return "-"
    percent = math.trunc(round(row.saved * 100, 6))  # never rounds up to 100%
    return f"{percent}%+" if row.saved_is_lower_bound else f"{percent}%"
