"""Holds a plugin's functions against the true costs, and against the built-in choices."""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from msgspec import structs

from sokoscope.solver.message import Message
from sokoscope.solver.model.level import Cell, Level
from sokoscope.solver.plugins.plugin import Plugin
from sokoscope.solver.plugins.process import PluginError, PluginProcess
from sokoscope.solver.plugins.truth import State, TooLargeError, Truth
from sokoscope.solver.referee.report import Finding, Kind, Picture, Race, Report
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.solving import search_in_slices
from sokoscope.solver.slices import Slices
from sokoscope.solver.text import counted

MOST_STATES = 20_000
NODE_LIMIT = 20_000
RACED_LEVELS = 5
BUNDLED_TITLES = (
    "First push",
    "Cornered",
    "Along the wall",
    "Open the door",
    "The other side",
    "Shoulder to shoulder",
    "One step back",
    "Musical chairs",
    "Gridlock",
    "Locked out",
    "Broom cupboard",
    "Deep freeze",
    "Second thoughts",
    "As the crow flies",
    "Back row first",
    "The lecture",
    "First come, first served",
    "Raising the bar",
    "The long way round",
)
"""The bundled levels that are checked unless others are named."""

_FUNCTIONS: dict[Kind, str] = {
    "overestimates": "heuristic",
    "inconsistent": "heuristic",
    "prunes-solvable": "is_dead",
}


def check(plugin: Plugin, levels: Sequence[Level]) -> Slices[Report]:
    truths, notes = [], []
    for level in levels:
        if level.error:
            raise PluginError(
                "{level} cannot be checked: {cause}",
                code="cannot_check",
                level=_name(level),
                cause=level.error,
            )
        try:
            truths.append(Truth(level, MOST_STATES))
        except TooLargeError:
            notes.append(f"{_name(level)} is left out: it has over {MOST_STATES:,} positions.")
        yield
    if not truths:
        raise PluginError(
            "no level is small enough to check: {limit:,} positions at most",
            code="nothing_small_enough",
            limit=MOST_STATES,
        )
    truths.sort(key=lambda truth: (len(truth.goals), len(truth.floor)))
    examiner = _Examiner(plugin)
    findings = yield from examiner.examine(truths)
    races = []
    if findings[0].kind != "error":
        largest = sorted(truths, key=lambda truth: len(truth.successors))[-RACED_LEVELS:]
        for function in plugin.functions:
            races.append((yield from _race(plugin.name, function, largest)))
    positions = counted(examiner.positions, "positions")
    summary = f"Tried {plugin.name} on {positions} of {counted(examiner.levels, 'levels')}."
    passed = not any(finding.failures for finding in findings)
    return Report(plugin.name, passed, summary, findings, races, notes)


def _name(level: Level) -> str:
    return level.title or "An untitled level"


class _Examiner:
    """Is given the smallest levels first, and takes the states nearest their goal first."""

    def __init__(self, plugin: Plugin) -> None:
        self._plugin = plugin
        self._found: dict[Kind, Finding] = {}
        self.levels = self.positions = self._dead = self._caught = 0

    def examine(self, truths: list[Truth]) -> Slices[list[Finding]]:
        for truth in truths:
            self.levels += 1
            yield from self._examine_level(truth)
            if "error" in self._found:
                return [self._found["error"]]
        functions = self._plugin.functions
        return [self._finding(kind) for kind, f in _FUNCTIONS.items() if f in functions]

    def _examine_level(self, truth: Truth) -> Slices[None]:
        states = sorted(truth.successors, key=lambda state: truth.cost.get(state, math.inf))
        answers: dict[str, dict[State, float]] = {name: {} for name in self._plugin.functions}
        with closing(PluginProcess(self._plugin.path)) as process:
            process.set_board(map(_from_one, truth.floor), map(_from_one, truth.goals))
            for state in states:
                self.positions += 1
                try:
                    for name, values in answers.items():
                        value = process.call(
                            name, _from_one(state.player), map(_from_one, state.boxes)
                        )
                        values[state] = math.inf if value is None else value
                except PluginError as error:
                    self._note("error", truth, (state, "The position it was given"))
                    self._found["error"] = structs.replace(
                        self._found["error"], fails=True, **error.message.as_dict()
                    )
                    return
                yield
        if "heuristic" in answers:
            self._judge_estimates(truth, answers["heuristic"])
        if "is_dead" in answers:
            self._judge_verdicts(truth, answers["is_dead"])

    def _judge_estimates(self, truth: Truth, h: dict[State, float]) -> None:
        for state, estimate in h.items():
            if estimate > truth.cost.get(state, math.inf):
                caption = f"h = {estimate}, but {_solvable(truth, state)}"
                self._note("overestimates", truth, (state, caption))
            after = min(truth.successors[state], key=h.__getitem__, default=state)
            if estimate > h[after] + 1:
                pictures = (state, f"h = {estimate}"), (after, f"h = {h[after]} one push later")
                self._note("inconsistent", truth, *pictures)

    def _judge_verdicts(self, truth: Truth, called_dead: dict[State, float]) -> None:
        for state, verdict in called_dead.items():
            if state not in truth.cost:
                self._dead += 1
                self._caught += bool(verdict)
            elif verdict:
                caption = f"Called dead, but {_solvable(truth, state)}"
                self._note("prunes-solvable", truth, (state, caption))

    def _note(self, kind: Kind, truth: Truth, *shown: tuple[State, str]) -> None:
        if kind not in self._found:
            pictures = [Picture(caption, truth.rows(state)) for state, caption in shown]
            self._found[kind] = Finding(kind, 0, title=_name(truth.level), pictures=pictures)
        self._found[kind].failures += 1

    def _finding(self, kind: Kind) -> Finding:
        found = self._found.get(kind) or Finding(kind, 0)
        answer = self._answer(kind, found.failures).as_dict()
        return Finding(
            kind,
            found.failures,
            **answer,
            title=found.title,
            pictures=found.pictures,
            fails=found.failures > 0,
        )

    def _answer(self, kind: Kind, failures: int) -> Message:
        match kind, failures:
            case "overestimates", 0:
                return Message("Admissible on every position tried.", code="admissible")
            case "overestimates", _:
                return Message(
                    "Not admissible: it overestimates in {failures:positions}.",
                    code="inadmissible",
                    failures=failures,
                )
            case "inconsistent", 0:
                return Message("Consistent on every position tried.", code="consistent")
            case "inconsistent", _:
                return Message(
                    "Not consistent: one push lowers h by more than 1 in {failures:positions}.",
                    code="inconsistent",
                    failures=failures,
                )
            case _, 0:
                return Message(
                    "Safe on every position tried. "
                    "It catches {caught:,} of the {dead:,} dead ones.",
                    code="safe",
                    caught=self._caught,
                    dead=self._dead,
                )
        return Message(
            "Not safe: it prunes a solvable state in {failures:positions}.",
            code="unsafe",
            failures=failures,
        )


def _from_one(cell: Cell) -> Cell:
    return cell[0] + 1, cell[1] + 1


def _solvable(truth: Truth, state: State) -> str:
    cost = truth.cost[state]
    return f"it can be solved in {counted(cost, 'pushes')}" if cost else "it is already solved"


def _rivals(name: str, function: str) -> Iterator[tuple[str, Settings]]:
    base = Settings(algorithm="astar", node_limit=NODE_LIMIT)
    if function == "heuristic":
        for heuristic in (name, "zero", "manhattan", "push-distance", "matching"):
            yield heuristic, replace(base, heuristic=heuristic)
    else:
        for prune in (name, "none", "corner", "dead-square", "all"):
            yield prune, replace(base, algorithm="bfs", prune=prune)


def _race(name: str, function: str, truths: list[Truth]) -> Slices[Race]:
    rivals = dict(_rivals(name, function))
    rows, marks = [], {}
    totals, marked = dict.fromkeys(rivals, 0), dict.fromkeys(rivals, "")
    for truth in truths:
        fewest = truth.cost.get(next(iter(truth.successors)))
        row = [_name(truth.level)]
        for rival, settings in rivals.items():
            result = yield from search_in_slices(truth.level, settings)
            totals[rival] += result.expanded
            mark = ""
            if result.expanded == NODE_LIMIT:
                marks[mark := "+"] = " +: stopped at that many."
            elif (result.solution.pushes if result.solution else None) != fewest:
                marks[mark := "*"] = " *: missed the shortest solution."
            marked[rival] = mark or marked[rival]
            row.append(f"{mark}{result.expanded:,}")
        rows.append(row)
    rows.append(["Total", *(f"{marked[rival]}{totals[rival]:,}" for rival in rivals)])
    how = "A*, by heuristic" if function == "heuristic" else "breadth-first search, by pruning"
    return Race(f"Nodes expanded by {how}.{''.join(marks.values())}", ["Level", *rivals], rows)
