"""The public Problem and the true costs, against brute force."""

import dataclasses
import math
import pickle

import pytest
from support.interpreted import run_both_ways
from support.oracle import level_of, solved_by_brute_force

from sokoscope.solver import (
    LevelError,
    LimitError,
    Position,
    PositionError,
    Problem,
    Search,
    Settings,
    SettingsError,
    true_cost,
    true_costs,
)
from sokoscope.solver.search.registry import HEURISTICS

PAIR = level_of("#######|#     #|# $$  #|# #.. #|#@    #|#######")


def from_1(cells):
    return frozenset((row + 1, column + 1) for row, column in cells)


def every_position(problem, oracle):
    for boxes, (row, column) in oracle.arrivals:
        player = (row + 1, column + 1)
        position = dataclasses.replace(problem.start, player=player, boxes=from_1(boxes))
        yield (boxes, (row, column)), position


@pytest.mark.parametrize("seed", range(12))
def test_a_problem_and_its_true_costs_agree_with_brute_force(seed):
    level, oracle = solved_by_brute_force(seed)
    problem, costs = Problem(level), true_costs(level)
    admissible = [name for name, choice in HEURISTICS.items() if choice.admissible]
    states = list(every_position(problem, oracle))
    for number, (state, position) in enumerate(states[:: len(states) // 150 + 1]):
        region = oracle.region(state)
        steps = [step for player in region for step in oracle.steps((state[0], player))]
        pushed = [(from_1(boxes), *from_1([player])) for (boxes, player), push in steps if push]
        successors = problem.successors(position)
        assert len(successors) == len(pushed)
        assert {(after.boxes, after.player) for _, after in successors} == set(pushed)
        for push, after in successors:
            assert (push.row, push.column) == after.player
            assert after.key == (after.boxes, min(after.reachable))
        assert position.reachable == from_1(region)
        fewest = oracle.remaining["pushes"].get(state, math.inf)
        assert costs[position] == fewest
        assert problem.is_goal(position) == (fewest == 0)
        assert all(problem.estimate(position, name) <= fewest for name in admissible)
        assert not problem.deadlock(position) or fewest == math.inf
        if number % 50 == 0:
            assert true_cost(level, position) == fewest
    solvable = {at.key for state, at in states if state in oracle.remaining["pushes"]}
    assert {at.key for at, cost in costs.items() if cost < math.inf} == solvable


def test_successors_estimates_and_deadlocks_are_those_of_the_built_in_search():
    problem = Problem(PAIR)
    first = next(iter(Search(PAIR, Settings(algorithm="astar"))))
    assert problem.estimate(problem.start) == first.node.h
    assert [
        ((push.row - 1) * PAIR.width + push.column - 1, push.direction, problem.deadlock(after))
        for push, after in problem.successors(problem.start)
    ] == [(one.source, one.direction, one.rule or None) for one in first.successors]


def test_a_position_is_a_plain_value_whatever_it_has_worked_out():
    problem = Problem(PAIR)
    position = problem.successors(problem.start)[0][1]
    assert position.player in position.reachable
    twin = Position(*dataclasses.astuple(position))
    for same in (twin, pickle.loads(pickle.dumps(position))):
        assert (same, hash(same), same.key) == (position, hash(position), position.key)
        assert problem.successors(same) == problem.successors(position)
    assert pickle.loads(pickle.dumps(problem)).start == problem.start
    assert str(problem.start) == str(PAIR)
    with pytest.raises(dataclasses.FrozenInstanceError):
        position.player = (2, 2)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"floor": frozenset({(2, 2)})}, "other_level"),
        ({"boxes": frozenset({(3, 3)})}, "position_boxes"),
        ({"boxes": [(3, 3), (3, 3)]}, "position_boxes"),
        ({"boxes": frozenset({(3, 3), (0, 900)})}, "position_off_floor"),
        ({"player": (1, 1)}, "position_off_floor"),
        ({"player": (3, 3)}, "position_overlap"),
    ],
)
def test_a_position_that_does_not_fit_is_refused(change, code):
    problem = Problem(PAIR)
    position = dataclasses.replace(problem.start, **change)
    asks = problem.successors, problem.is_goal, problem.estimate, problem.deadlock
    for ask in (*asks, lambda at: true_cost(PAIR, at)):
        with pytest.raises(PositionError) as refusal:
            ask(position)
        assert refusal.value.code == code
    assert position not in true_costs(PAIR)


def test_other_misuse_is_named():
    problem = Problem(PAIR)
    with pytest.raises(SettingsError, match="unknown heuristic 'best'; choose from zero"):
        problem.estimate(problem.start, "best")
    with pytest.raises(TypeError, match="expected a Position"):
        problem.successors(problem.successors(problem.start)[0])
    with pytest.raises(TypeError, match="expected a Level"):
        Problem([PAIR])
    with pytest.raises(LevelError, match="more boxes than goals"):
        Problem(level_of("#####|#@$ #|#####"))


def test_what_is_walled_off_counts():
    for rows in ("########|#@$.#$.#|########", "########|#@$..#$#|########"):
        problem = Problem(level := level_of(rows))
        after = problem.successors(problem.start)[0][1]
        assert (problem.is_goal(after), problem.deadlock(after)) == (False, "walled-off")
        assert true_costs(level)[after] == true_cost(level, after) == math.inf
    problem = Problem(level := level_of("#######|#@$.#*#|#######"))
    assert true_costs(level)[problem.start] == true_cost(level, problem.start) == 1


def test_a_limit_gives_no_cost():
    with pytest.raises(LimitError, match="more than 5 positions"):
        true_costs(PAIR, max_positions=5)
    with pytest.raises(LimitError) as stop:
        true_cost(PAIR, Problem(PAIR).start, memory_limit=1e-6)
    assert stop.value.values["lower_bound"] <= 4


def test_the_interpreted_engine_gives_the_same(tmp_path):
    script = f"""
from sokoscope.solver import Level, Problem, true_costs
problem = Problem({PAIR!r})
signature = [
    [str(at), cost, problem.estimate(at), problem.deadlock(at)]
    for at, cost in true_costs(problem.level).items()
]"""
    interpreted, installed = run_both_ways(script, tmp_path)
    assert interpreted == installed
    assert len(installed) > 20
