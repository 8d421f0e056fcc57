"""Ways of looking for any solution. Each ends when a search that covers everything has ended."""

import math
from itertools import count, cycle
from typing import NamedTuple

from sokoscope.solver.engine.fess.objectives.approach import Approach, TargetDistances
from sokoscope.solver.engine.fess.objectives.opening import Opening
from sokoscope.solver.engine.fess.objectives.packing import Packing
from sokoscope.solver.engine.fess.objectives.unpacking import Unpacking
from sokoscope.solver.search.strong.planning import read_plan
from sokoscope.solver.search.strong.tables import SharedTables
from sokoscope.solver.search.strong.tasks import MILLION, Task, Turns, work_on

_GROWTH = 1.12  # each new try is this much longer than the last
_SEEDS = 1000  # for each value of `SharedTables.seed`


class PlanStyle(NamedTuple):
    """See Unpacking for `trip` and `picky`."""

    trip: int
    picky: bool
    weighted: bool = True
    """Whether moves that no advisor names must wait."""


class HalfwayStyle(NamedTuple):
    from_goal: bool
    homeward: bool
    """Whether ties take the boxes toward the other end, rather than away from the goals."""
    weighted: bool = False


_FIRST_PLAN = PlanStyle(trip=6, picky=True)
_OTHER_PLANS = (
    PlanStyle(trip=0, picky=False, weighted=False),
    PlanStyle(trip=6, picky=True),
    PlanStyle(trip=0, picky=False),
    PlanStyle(trip=2, picky=False),
    PlanStyle(trip=0, picky=False),
    PlanStyle(trip=3, picky=True),
)
_HALFWAYS = (
    HalfwayStyle(from_goal=True, homeward=True, weighted=True),
    HalfwayStyle(from_goal=False, homeward=True),
    HalfwayStyle(from_goal=True, homeward=False),
    HalfwayStyle(from_goal=False, homeward=True),
)


def follow_plan(tables: SharedTables) -> Turns:
    """FESS proper: plan the packing backward, then follow the plan for as long as it takes."""
    yield from _try_plan(tables, _FIRST_PLAN, tables.seed * _SEEDS, 15 * MILLION, math.inf)


def follow_other_plans(tables: SharedTables) -> Turns:
    """An early choice often decides a search, so many short tries beat one long one."""
    for attempt, style in zip(count(1), cycle(_OTHER_PLANS)):
        work = 30 * MILLION * _GROWTH**attempt
        yield from _try_plan(tables, style, tables.seed * _SEEDS + attempt, work / 3, work)
        if tables.has_ended:
            return


def meet_halfway(tables: SharedTables) -> Turns:
    """Loosen the position from one end, then head for the loosest one from the other."""
    for attempt, style in zip(count(), cycle(_HALFWAYS)):
        seed, work = tables.seed * _SEEDS + attempt, 14 * MILLION * _GROWTH**attempt
        near, far = (
            (tables.pulls, tables.pushes) if style.from_goal else (tables.pushes, tables.pulls)
        )
        distances = tables.distances
        if style.from_goal and style.homeward:
            distances = TargetDistances(tables.lone, tables.board.start_boxes, True)
        opening = Opening(near, tables.rooms, distances, style.homeward)
        opening.shuffle(seed, 3 if seed else 0)
        opener = tables.start(opening)
        yield from work_on(Task("loosen", opener), work)
        if tables.has_ended:
            return
        targets = opener.best_boxes()
        approach = Approach(far, tables.lone, targets, False)
        approach.unadvised_weight = style.weighted
        yield from work_on(Task("approach", tables.start(approach), targets=targets), 2 * work)
        if tables.has_ended:
            return


def pull_greedily(tables: SharedTables) -> Turns:
    targets = tables.board.start_boxes
    search = tables.start(Approach(tables.pulls, tables.lone, targets, True))
    yield from work_on(Task("approach", search, targets=targets))


def _try_plan(
    tables: SharedTables, style: PlanStyle, seed: int, planning: float, work: float
) -> Turns:
    unpacking = Unpacking(tables.pulls, tables.rooms, tables.distances, style.trip, style.picky)
    unpacking.shuffle(seed, 8 if seed else 0)
    planner = tables.start(unpacking, relaxed=True)
    if tables.has_ended:
        return
    yield from work_on(Task("plan", planner), planning)
    plan = read_plan(tables, planner)
    packing = Packing(
        tables.pushes, plan, tables.rooms, tables.hotspots, tables.reversibility, tables.without
    )
    packing.shuffle(seed, 3 if seed else 0)
    packing.unadvised_weight = style.weighted
    yield from work_on(Task("pack", tables.start(packing), plan=plan), work)
