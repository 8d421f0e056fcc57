"""A student's code may be wrong, so no proof rests on it."""

from dataclasses import replace

from sokoscope.solver.message import Message
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.registry import HEURISTICS, RULES
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.settings import Settings, adjusted


def plugins_used(settings: Settings) -> list[str]:
    settings = adjusted(settings)
    algorithm = ALGORITHMS[settings.algorithm]
    if algorithm.strong:
        return []
    estimates = algorithm.informed and HEURISTICS[settings.heuristic].plugin
    names = [settings.heuristic] if estimates else []
    return list(dict.fromkeys(names + [rule for rule in settings.rules if RULES[rule].plugin]))


def without_proof(result: Result, settings: Settings) -> Result:
    """The result, less whatever it claims to have proved with a plugin in use."""
    if not (names := plugins_used(settings)):
        return result
    result = replace(result, optimal=False, lower_bound=None)
    if result.status == "solved":
        message = Message(
            "Not proved minimal: no proof may rest on a plugin ({plugins}).",
            code="unproved_by_plugin",
            plugins=names,
        )
        return replace(result, message=message)
    if result.status == "unsolvable":
        message = Message(
            "Nothing is left to search, yet a solution may exist: "
            "no proof may rest on a plugin ({plugins}).",
            code="exhausted_by_plugin",
            plugins=names,
        )
        return replace(result, status="limit", message=message)
    return result
