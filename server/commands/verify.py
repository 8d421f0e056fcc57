"""`sokoscope verify`."""

from functools import partial
from typing import Any

import click

from sokoscope.server.commands.attempts import open_attempts
from sokoscope.server.commands.base import Exit
from sokoscope.server.commands.batch import BatchCommand, BatchItem, jobs_option, run_batch
from sokoscope.server.commands.inputs import json_option, levels_argument
from sokoscope.server.commands.output import echo, echo_json, warn
from sokoscope.server.commands.report import heading, summary, warn_about
from sokoscope.server.commands.search_options import setting_options
from sokoscope.solver.message import Message
from sokoscope.solver.model.level import Level
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.solving import SLICE_SECONDS, Watch
from sokoscope.solver.tools.verification import Verification, Verifier


@setting_options("cost", "time_limit", "memory_limit", "node_limit")
@click.command("verify", cls=BatchCommand)
@levels_argument
@click.argument("solution", required=False)
@click.option("--replay-only", is_flag=True, help="Skip the search for a shorter solution.")
@json_option
@jobs_option
def command(
    file: str,
    solution: str | None,
    selection: str | None,
    replay_only: bool,
    as_json: bool,
    jobs: int,
    **flags: Any,
) -> Exit:
    """Check a solution, and say whether it is minimal.

    SOLUTION is LURD, direction words or a list of pushes, alone or among a solver's other output:
    as text, as a path, or - for standard input. For a collection, it holds one line or one
    paragraph a level. Without SOLUTION, the solutions stored in FILE are checked.
    """
    settings = None if replay_only else Settings(**flags)
    _, levels, attempts = open_attempts(file, selection, solution)
    numbers = list(levels)
    checked: dict[int, list[Verification]] = {}

    def show(index: int, answers: list[Verification]) -> None:
        checked[numbers[index]] = answers
        _report(numbers[index], levels[numbers[index]], answers, as_json)

    tasks = [
        BatchItem(f"Proving level {n}", partial(check_attempts, levels[n], attempts[n], settings))
        for n in numbers
    ]
    try:
        run_batch(tasks, jobs, show=show)
    except KeyboardInterrupt:  # the proofs take the time, so the replays can still be reported
        for index, number in enumerate(numbers):
            if settings and number not in checked:
                show(index, check_attempts(levels[number], attempts[number], None, lambda _: None))
        raise
    finally:
        if len(levels) > 1 and not as_json:
            echo("", _summary(list(checked.values()), len(levels)))
    return max(_exit_code(levels[number], answers) for number, answers in checked.items())


def check_attempts(
    level: Level, attempts: list[str], settings: Settings | None, watch: Watch
) -> list[Verification]:
    verifier = Verifier(level, [""] if level.error else attempts, settings)
    while not verifier.run(seconds=SLICE_SECONDS):
        if verifier.search:
            watch(verifier.search)
    return verifier.results()


def _report(number: int, level: Level, answers: list[Verification], as_json: bool) -> None:
    warn_about(number, level)
    nothing = Message("No solution to check.", code="nothing_to_check")
    answers = answers or [Verification(solved=False, message=nothing)]
    for attempt, answer in enumerate(answers, 1):
        which = f", solution {attempt}" if len(answers) > 1 else ""
        for warning in answer.warnings:
            warn(f"level {number}{which}: {warning}")
        if as_json:
            echo_json(
                {"level": number, "title": level.title, "solution": attempt, **answer.as_dict()}
            )
        else:
            echo(f"{heading(number, level)}{which}: {answer.message}")


def _exit_code(level: Level, answers: list[Verification]) -> Exit:
    if level.error:
        return Exit.REFUSED
    return Exit.OK if answers and all(answer.solved for answer in answers) else Exit.FAILED


def _summary(checked: list[list[Verification]], total: int) -> str:
    solved = sum(any(answer.solved for answer in answers) for answers in checked)
    minimal = sum(any(answer.minimal for answer in answers) for answers in checked)
    every = [answer for answers in checked for answer in answers]
    others = {
        "wrong or unfinished": sum(one.readable and not one.solved for one in every),
        "unreadable": sum(not one.readable for one in every),
        "without a solution": checked.count([]),
        "not checked": total - len(checked),
    }
    return summary(solved, total, minimal, others)
