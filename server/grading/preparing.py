"""What is worked out about an assignment once, before any submission runs."""

import re
from dataclasses import replace

from sokoscope.server.grading.assignment import AssignmentError, MarkScheme, SetLevel, Trial
from sokoscope.server.grading.containment import Containment
from sokoscope.server.lessons.faults import blame
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.solving import Watch, run_search

_TOOL = re.compile(r"[\w.+-]+|/[\w./+-]+")
"""A program that is not the submission's own."""
_PROOF_SECONDS = 120
_NODES_TO_FIND_NO_SOLUTION = 20_000


def with_minimums(assignment: MarkScheme, known: dict[str, int], watch: Watch) -> MarkScheme:
    """Refuses a level that cannot be solved. `known` holds earlier proofs, and gains the new."""

    def prepared(trial: Trial, case: SetLevel) -> SetLevel:
        targets = trial.targets
        key = f"{targets.cost}\n{case.level}"
        if key not in known:
            with blame(f"test {targets.name!r}: level {case.number} of {targets.levels}"):
                if (minimum := _minimum(trial, case, watch)) is None:
                    return case
            known[key] = minimum
        return replace(case, minimum=known[key]) if targets.minimal else case

    trials = [replace(t, cases=[prepared(t, c) for c in t.cases]) for t in assignment.trials]
    return replace(assignment, trials=trials)


def _minimum(trial: Trial, case: SetLevel, watch: Watch) -> int | None:
    cost = trial.targets.cost
    if trial.targets.minimal:
        settings = Settings(algorithm="optimal", cost=cost, time_limit=_PROOF_SECONDS)
    else:
        settings = Settings(
            algorithm="optimal", node_limit=_NODES_TO_FIND_NO_SOLUTION, time_limit=2
        )
    _, result = run_search(case.level, settings, watch)
    if result.status == "unsolvable":
        raise AssignmentError("it has no solution, so nobody could earn it", code="case_unsolvable")
    if not trial.targets.minimal:
        return None
    if not (result.solution and result.optimal):
        raise AssignmentError(
            "its minimum could not be proved, so `minimal` cannot be marked; choose a smaller "
            "level. {cause}",
            code="minimum_unproved",
            cause=result,
        )
    return int(getattr(result.solution, cost))


def require_tools(assignment: MarkScheme, containment: Containment) -> None:
    """Or else a missing compiler would give the whole class no marks."""
    commands = [(assignment.rules.build or "").split(), *(t.command for t in assignment.trials)]
    for tool in {words[0] for words in commands if words and _TOOL.fullmatch(words[0])}:
        if not containment.finds(tool):
            raise AssignmentError(
                "submissions would not find the program {tool}; install it or, if bubblewrap "
                "hides it, list its folder in the assignment's `readable`",
                code="tool_missing",
                tool=tool,
            )


def points_for_nothing(assignment: MarkScheme) -> float:
    """What a heuristic of `return 0` could earn. It is admissible, so only nodes tell it apart."""

    def passes(trial: Trial, case: SetLevel) -> bool:
        if not case.max_expanded:
            return True
        settings = Settings(
            algorithm=trial.targets.algorithm or "astar",
            cost=trial.targets.cost,
            heuristic="zero",
            prune=trial.targets.prune or "none",
            node_limit=case.max_expanded + 1,
        )
        _, result = run_search(case.level, settings, lambda _: None)
        return result.status == "solved" and result.expanded <= case.max_expanded

    return sum(
        trial.targets.points * sum(passes(trial, case) for case in trial.cases) / len(trial.cases)
        for trial in assignment.trials
    )
