"""Ways of looking for any solution. Each ends when a search that covers everything has ended."""

from itertools import count, cycle

from sokoscope.solver.engine.aims.approach import Approach, TargetDistances
from sokoscope.solver.engine.aims.opening import Opening
from sokoscope.solver.engine.aims.packing import Packing
from sokoscope.solver.engine.aims.unpacking import Unpacking
from sokoscope.solver.strong.planning import read_plan
from sokoscope.solver.strong.tasks import MILLION, Task, Turns, work_on
from sokoscope.solver.strong.toolkit import Toolkit

_GROWTH = 1.15  # each new try is this much longer than the last


def follow_plan(kit: Toolkit) -> Turns:
    """FESS proper: plan the packing backward, then follow the plan for as long as it takes."""
    yield from _try_plan(kit, trip=6, seed=kit.seed * 1000, work=float("inf"))


def follow_other_plans(kit: Toolkit) -> Turns:
    """An early choice often decides a search, so many short tries beat one long one."""
    for attempt, trip in zip(count(1), cycle((0, 6, 3))):
        seed = kit.seed * 1000 + attempt
        yield from _try_plan(kit, trip, seed, work=30 * MILLION * _GROWTH**attempt)
        if kit.has_ended:
            return


def meet_halfway(kit: Toolkit) -> Turns:
    """Loosen the position from one end, then head for the loosest one from the other."""
    variants = cycle([(True, True, 0), (False, True, 0), (True, False, 1), (True, False, 0)])
    for attempt, (from_goal, homeward, weight) in zip(count(), variants):
        work = 12 * MILLION * _GROWTH**attempt
        near, far = (kit.pulls, kit.pushes) if from_goal else (kit.pushes, kit.pulls)
        toward_start = from_goal and homeward
        distances = kit.distances
        if toward_start:
            distances = TargetDistances(kit.lone, kit.board.start_boxes, True)
        aim = Opening(near, kit.rooms, distances, homeward)
        aim.shuffle(kit.seed * 1000 + attempt, 3 * bool(kit.seed or attempt >= 4))
        opener = kit.start(aim)
        yield from work_on(Task("loosen", opener), work)
        if kit.has_ended:
            return
        targets = opener.best_boxes()
        approach = Approach(far, kit.lone, targets, False)
        approach.unadvised_weight = weight
        yield from work_on(Task("approach", kit.start(approach), targets=targets), 2 * work)
        if kit.has_ended:
            return


def pull_greedily(kit: Toolkit) -> Turns:
    targets = kit.board.start_boxes
    search = kit.start(Approach(kit.pulls, kit.lone, targets, True))
    yield from work_on(Task("approach", search, targets=targets))


def _try_plan(kit: Toolkit, trip: int, seed: int, work: float) -> Turns:
    unpacking = Unpacking(kit.pulls, kit.rooms, kit.distances, trip)
    unpacking.shuffle(seed, 8 if seed else 0)
    planner = kit.start(unpacking, relaxed=True)
    if kit.has_ended:
        return
    yield from work_on(Task("plan", planner), min(work / 2, 15 * MILLION) if seed < 4 else work / 3)
    plan = read_plan(kit, planner)
    packing = Packing(kit.pushes, plan, kit.rooms, kit.hotspots, kit.returns, kit.without)
    packing.shuffle(seed, 3 if seed else 0)
    search = kit.start(packing)
    search.fess.option = (2, 1, 5, 0, 6)[seed % 5]
    yield from work_on(Task("pack", search, plan=plan), work)
