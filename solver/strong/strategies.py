"""Ways of looking for any solution. Each ends when a search that covers everything has ended."""

import math
from collections.abc import Generator
from itertools import count, cycle
from typing import Literal, NamedTuple

from sokoscope.solver.engine.aims.approach import Approach, TargetDistances
from sokoscope.solver.engine.aims.opening import Opening
from sokoscope.solver.engine.aims.packing import Packing
from sokoscope.solver.engine.aims.unpacking import Unpacking
from sokoscope.solver.strong.macro import MacroSearch
from sokoscope.solver.strong.planning import read_plan
from sokoscope.solver.strong.tasks import MILLION, Task, Turns, work_on
from sokoscope.solver.strong.toolkit import Toolkit

_GROWTH = 1.12  # each new try is this much longer than the last
_SEEDS = 1000  # for each of the toolkit's

Drift = Literal["onward", "away"]
"""While loosening, whether ties take the boxes toward the other end, or away from the goals."""


class PlanStyle(NamedTuple):
    trip: int
    picky: bool
    """See Unpacking for both."""
    weighted: bool = True
    """Whether moves that no advisor names must wait."""
    loosen: Drift | None = None
    """How to open up the start before following the plan."""


class HalfwayStyle(NamedTuple):
    from_goal: bool
    drift: Drift
    weighted: bool = False
    both_ends: bool = False


_PLAN_STYLES = (
    PlanStyle(0, False, weighted=False),
    PlanStyle(6, True, loosen="away"),
    PlanStyle(0, False, loosen="onward"),
    PlanStyle(2, False),
    PlanStyle(0, False, loosen="away"),
    PlanStyle(3, True, loosen="onward"),
)
_HALFWAY_STYLES = (
    HalfwayStyle(True, "onward", weighted=True),
    HalfwayStyle(False, "onward"),
    HalfwayStyle(True, "away"),
    HalfwayStyle(False, "onward", both_ends=True),
)


def follow_plan(kit: Toolkit) -> Turns:
    """FESS proper: plan the packing backward, then follow the plan for as long as it takes."""
    yield from _try_plan(kit, PlanStyle(6, True), kit.seed * _SEEDS, 15 * MILLION, math.inf)


def follow_other_plans(kit: Toolkit) -> Turns:
    """An early choice often decides a search, so many short tries beat one long one."""
    for attempt, style in zip(count(1), cycle(_PLAN_STYLES)):
        work = 30 * MILLION * _GROWTH**attempt
        yield from _try_plan(kit, style, kit.seed * _SEEDS + attempt, work / 3, work)
        if kit.has_ended:
            return


def meet_halfway(kit: Toolkit) -> Turns:
    """Loosen the position from one end, then head for the loosest one from the other."""
    for attempt, style in zip(count(), cycle(_HALFWAY_STYLES)):
        seed, work = kit.seed * _SEEDS + attempt, 14 * MILLION * _GROWTH**attempt
        target = yield from _loosen(kit, style.from_goal, style.drift, seed, work)
        if kit.has_ended:
            return
        origin = None
        if style.both_ends and "loose-start" not in kit.without:
            origin = yield from _loosen(kit, not style.from_goal, "onward", seed, work / 2)
            if kit.has_ended:
                return
        targets = target.best_boxes()
        approach = Approach(kit.pushes if style.from_goal else kit.pulls, kit.lone, targets, False)
        approach.unadvised_weight = style.weighted
        search = kit.start(approach, after=origin)
        yield from work_on(Task("approach", search, targets=targets), 2 * work)
        if kit.has_ended:
            return


def pull_greedily(kit: Toolkit) -> Turns:
    targets = kit.board.start_boxes
    search = kit.start(Approach(kit.pulls, kit.lone, targets, True))
    yield from work_on(Task("approach", search, targets=targets))


def _loosen(
    kit: Toolkit, backward: bool, drift: Drift, seed: int, work: float
) -> Generator[Task, None, MacroSearch]:
    distances = kit.distances
    if backward and drift == "onward":
        distances = TargetDistances(kit.lone, kit.board.start_boxes, True)
    aim = Opening(kit.pulls if backward else kit.pushes, kit.rooms, distances, drift == "onward")
    aim.shuffle(seed, 3 if seed else 0)
    search = kit.start(aim)
    yield from work_on(Task("loosen", search), work)
    return search


def _try_plan(kit: Toolkit, style: PlanStyle, seed: int, planning: float, work: float) -> Turns:
    unpacking = Unpacking(kit.pulls, kit.rooms, kit.distances, style.trip, style.picky)
    unpacking.shuffle(seed, 8 if seed else 0)
    planner = kit.start(unpacking, relaxed=True)
    if kit.has_ended:
        return
    yield from work_on(Task("plan", planner), planning)
    plan = read_plan(kit, planner)
    origin = None
    if style.loosen and kit.can_match and "loose-start" not in kit.without:
        origin = yield from _loosen(kit, False, style.loosen, seed, work / 4)
        if kit.has_ended:
            return
    packing = Packing(kit.pushes, plan, kit.rooms, kit.hotspots, kit.returns, kit.without)
    packing.shuffle(seed, 3 if seed else 0)
    packing.unadvised_weight = style.weighted
    yield from work_on(Task("pack", kit.start(packing, after=origin), plan=plan), work)
