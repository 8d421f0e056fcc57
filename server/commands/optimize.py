"""`sokoscope optimize`."""

from functools import partial
from typing import Any

import click

from sokoscope.server.commands.attempts import open_attempts
from sokoscope.server.commands.base import Exit
from sokoscope.server.commands.batch import BatchCommand, BatchItem, jobs_option, run_batch
from sokoscope.server.commands.inputs import json_option, levels_argument
from sokoscope.server.commands.output import echo, echo_json
from sokoscope.server.commands.report import heading, warn_about
from sokoscope.server.commands.search_options import setting_options
from sokoscope.server.commands.solve import details
from sokoscope.server.commands.verify import check_attempts
from sokoscope.solver.formats.saving import SolutionFile
from sokoscope.solver.message import Message
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.solution import rank
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.solving import SLICE_SECONDS, Watch
from sokoscope.solver.tools.optimizing import Optimizer


@setting_options("cost", "time_limit", "memory_limit", "node_limit")
@click.command("optimize", cls=BatchCommand)
@levels_argument
@click.argument("solution", required=False)
@click.option("-o", "--output", metavar="FILE.sok", help="Add the solutions to this file.")
@json_option
@jobs_option
def command(
    file: str,
    solution: str | None,
    selection: str | None,
    output: str | None,
    as_json: bool,
    jobs: int,
    **flags: Any,
) -> Exit:
    """Shorten a solution, in pushes or in moves.

    SOLUTION is given as for verify. Without it, the best solution that FILE stores for each level
    is shortened. A limit or Ctrl-C keeps what has been gained so far.
    """
    if output == "-":
        raise click.UsageError("-o takes the path of a file")
    settings = Settings(**flags)
    collection, levels, attempts = open_attempts(file, selection, solution)
    saved = SolutionFile(output, collection, levels, settings, "optimize") if output else None
    numbers = list(levels)
    codes: list[Exit] = []
    underway: list[Optimizer] = []

    def keep(index: int, result: Result) -> None:
        if saved:
            saved.add(numbers[index], result)

    def show(index: int, result: Result) -> None:
        number, level = numbers[index], levels[numbers[index]]
        warn_about(number, level)
        if as_json:
            echo_json({"level": number, "title": level.title, **result.as_dict()})
        else:
            lines = details(result) if result.solution else [result.message]
            echo(*[""] * bool(codes), heading(number, level), *lines)
        codes.append(Exit.REFUSED if level.error else Exit.OK if result.solution else Exit.FAILED)

    tasks = [
        BatchItem(
            f"Shortening level {n}", partial(_shorten, levels[n], attempts[n], settings, underway)
        )
        for n in numbers
    ]
    try:
        run_batch(tasks, jobs, show=show, keep=keep)
    except (KeyboardInterrupt, OSError):  # a closed terminal may fail a write before it signals
        for optimizer in underway:
            keep(len(codes), optimizer.result())
            show(len(codes), optimizer.result())
        raise
    finally:
        if saved:
            saved.save()
    return max(codes)


def _shorten(
    level: Level, attempts: list[str], settings: Settings, underway: list[Optimizer], watch: Watch
) -> Result:
    """Its optimizer stands in `underway` until it ends, for an interruption to find."""
    answers = check_attempts(level, attempts, None, watch)
    solutions = [answer.solution for answer in answers if answer.solved and answer.solution]
    if not solutions:
        nothing = Message("No solution to shorten.", code="nothing_to_shorten")
        return Result(status="invalid", message=answers[0].message if answers else nothing)
    optimizer = Optimizer(min(solutions, key=lambda one: rank(one, settings.cost)), settings)
    underway.append(optimizer)
    while not optimizer.run(seconds=SLICE_SECONDS):
        watch(None)
    return underway.pop().result()
