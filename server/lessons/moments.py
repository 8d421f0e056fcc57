"""Runs a search to the moment that a lesson names, and reads its figures there."""

import math
from collections.abc import Callable
from typing import NamedTuple, get_args

from sokoscope.server.lessons.faults import LessonError
from sokoscope.server.lessons.format import LessonRun, level_of, settings_of
from sokoscope.solver.formats import stored_solutions
from sokoscope.solver.model.level import Level
from sokoscope.solver.search.insight import Insight, Method
from sokoscope.solver.search.inspect.opening import SearchName, open_timeline
from sokoscope.solver.search.inspect.timeline import Timeline
from sokoscope.solver.search.offer import Offer
from sokoscope.solver.search.snapshot import Snapshot, Successor
from sokoscope.solver.slices import YIELD_SECONDS, Slices

MAX_EXPANSIONS = 2_000_000
MAX_STEPS_TO_A_LANDMARK = 20_000

Figures = dict[str, float | None]

_METHOD_LANDMARKS = {f"first-{method}": method for method in get_args(Method)}
_STRONG_LANDMARKS: dict[str, Callable[[Insight], object]] = {
    "first-advice": lambda now: _packing_advisor(now) not in ("", "packing", "meeting"),
    "first-whole-plan": lambda now: now.space and now.space.features.get("boxes left") == 0,
    "first-placing": lambda now: any(step.done for step in now.plan),
    "first-parking": lambda now: any(step.parks and step.done for step in now.plan),
    "first-forced": lambda now: now.forced,
    "first-backward": lambda now: now.backward,
    "first-meeting": lambda now: now.meeting,
}


class Moment(NamedTuple):
    step: int
    """As in a link: one more than the last expansion shows the result."""
    offer: Offer
    snapshot: Snapshot
    dead: list[int]
    successor: Successor | None
    """The one that a `first-` landmark names."""
    figures: Figures


def reach(run: LessonRun) -> Slices[Moment]:
    level = level_of(run)
    search = open_timeline(SearchName.of(level, settings_of(run)))
    successor = None
    if run.at == "end":
        yield from _advance(search, MAX_EXPANSIONS)
        if search.status == "searching":
            raise LessonError(
                "no end after {limit:,} expansions; set a node_limit",
                code="no_end",
                limit=MAX_EXPANSIONS,
            )
    elif isinstance(run.at, int):
        yield from _advance(search, min(run.at, MAX_EXPANSIONS))
        if search.step < run.at:
            raise LessonError(
                "there is no step {step:,}: the search stops at {last:,}",
                code="no_such_step",
                step=run.at,
                last=search.step,
            )
    elif run.at != "start":
        successor = yield from _first(search, run.at)
    snapshot, dead = search.snapshot(), search.layout().dead
    step = search.step + (run.at == "end")
    return Moment(
        step, search.offer(), snapshot, dead, successor, _figures(search, snapshot, level)
    )


def _advance(search: Timeline, step: int) -> Slices[None]:
    while search.step < step and search.status == "searching":
        yield
        search.run(step - search.step, seconds=YIELD_SECONDS)


def _first(search: Timeline, landmark: str) -> Slices[Successor | None]:
    events = {"first-pruning": "pruned", "first-duplicate": "duplicate", "first-cheaper": "cheaper"}
    events |= {f"first-{rule}": rule for rule in search.settings.rules}
    strong = "method" in search.offer().panels
    known = [*_METHOD_LANDMARKS, *_STRONG_LANDMARKS] if strong else [*events]
    if landmark not in known:
        choices = ", ".join(["start", "end", *known])
        raise LessonError(
            "unknown landmark {landmark!r}; give a number without quotes, or one of {choices}",
            code="unknown_landmark",
            landmark=landmark,
            choices=choices,
        )
    while search.status == "searching" and search.step < MAX_STEPS_TO_A_LANDMARK:
        yield
        search.run(1)
        snapshot = search.snapshot()
        if snapshot.insight and _has_come(landmark, snapshot.insight):
            return None
        for successor in snapshot.successors:
            if events[landmark] in (successor.verdict, successor.rule):
                return successor
    raise LessonError(
        "the landmark {landmark!r} does not come in {steps:,} steps",
        code="landmark_missed",
        landmark=landmark,
        steps=search.step,
    )


def _packing_advisor(insight: Insight) -> str:
    return insight.arrival.remark if insight.method == "pack" and insight.arrival else ""


def _has_come(landmark: str, insight: Insight) -> bool:
    if landmark in _METHOD_LANDMARKS:
        return bool(insight.method == _METHOD_LANDMARKS[landmark])
    return bool(_STRONG_LANDMARKS[landmark](insight))


def _figures(search: Timeline, snapshot: Snapshot, level: Level) -> Figures:
    node, counters = snapshot.node, snapshot.counters
    result, layout = search.result(), search.layout()
    solution = result.solution if result else None
    insight = snapshot.insight
    return {
        "boxes": level.boxes,
        "dead": len(layout.dead),
        "live": len(layout.pulls),
        "arrangements": math.comb(len(layout.pulls), level.boxes),
        "known_pushes": min((known.pushes for known in stored_solutions(level)), default=None),
        "reachable": len(snapshot.reachable),
        "successors": len(snapshot.successors),
        "depth": node.depth,
        "g": node.g,
        "h": node.h,
        "f": node.f,
        "weight": snapshot.weight,
        "expanded": counters.expanded,
        "generated": counters.generated,
        "frontier": counters.frontier,
        "duplicates": counters.duplicate,
        "pruned": sum(counters.pruned.values()),
        "lower_bound": snapshot.lower_bound,
        "solved": int(solution is not None),
        "proved": int(bool(result and result.optimal)),
        "pushes": solution.pushes if solution else None,
        "moves": solution.moves if solution else None,
        "trip": len(insight.route) - 1 if insight and insight.route else None,
        "cells": len(insight.space.cells) if insight and insight.space else None,
        "planning": insight.steps_by_method.get("plan", 0) if insight else None,
    }
