"""Python functions as heuristic, dead-state test and state key, and the key without the player."""

import json
import math
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import count
from random import Random

import msgspec
import pytest
from support.oracle import level_of, solved_by_brute_force

from sokoscope.solver import Problem, Search, Settings, SettingsError, analyze, load, solve
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.inspect.watched import WatchedSearch
from sokoscope.solver.search.textbook.best_first import best_first_search

TEXTBOOK = [name for name, algorithm in ALGORITHMS.items() if not algorithm.strong]
CASES = [solved_by_brute_force(seed) for seed in range(12)]
ROOM = level_of("#######|#     #|# $$  #|# @ ..#|#     #|#######")
OTHER_SIDE = next(level for level in load("ladder") if level.title == "The other side")


def manhattan(position):
    return sum(min(abs(r - y) + abs(c - x) for y, x in position.goals) for r, c in position.boxes)


def learned(position):
    """Near the truth, sometimes below 0, and whole for some positions, so that ties arise."""
    noise = Random(repr(sorted(position.boxes))).choice([0, 0, -0.02, 1e-9, 0.5, -1.25, -3])
    return manhattan(position) + noise


def steps(level, **settings):
    search = Search(level, node_limit=150, **settings)
    return [(s.node, s.successors, s.threshold, s.counters) for s in search]


@pytest.mark.parametrize("search", ["graph", "tree"])
@pytest.mark.parametrize("algorithm", TEXTBOOK)
def test_functions_that_match_the_built_ins_take_their_steps(algorithm, search):
    same = {"algorithm": algorithm, "search": search, "prune": "corner", "weight": 1.1}
    for level in [ROOM, *(level for level, _ in CASES[:5])]:
        mine = steps(level, heuristic=manhattan, state=lambda p: p.key, **same)
        assert mine == steps(level, heuristic="manhattan", **same)


@pytest.mark.parametrize("scale", [1, 1e-12, -1])
@pytest.mark.parametrize(("algorithm", "g_weight"), [("astar", 1), ("greedy", 0)])
def test_fractions_keep_their_order(algorithm, g_weight, scale):
    problem, expected = Problem(ROOM), []
    positions = {problem.start.key: problem.start}

    def successors(key):
        expected.append(sorted((r - 1) * ROOM.width + c - 1 for r, c in key[0]))
        found = {after.key: after for _, after in problem.successors(positions[key])}
        fresh = [key for key in found if g_weight or key not in positions]  # greedy never reopens
        positions.update(found)
        return fresh

    best_first_search(
        problem.start.key,
        lambda key: problem.is_goal(positions[key]),
        successors,
        lambda _: False,
        lambda key: scale * learned(positions[key]),
        lambda g, h: g_weight * g + h,
    )
    search = Search(ROOM, algorithm=algorithm, heuristic=lambda p: scale * learned(p), prune="none")
    assert [snapshot.node.boxes for snapshot in search][:-1] == expected


@pytest.mark.parametrize("algorithm", ["astar", "idastar", "greedy-dfs"])
def test_every_view_shows_the_fraction(algorithm):
    search = WatchedSearch(ROOM, algorithm=algorithm, heuristic=lambda p: learned(p) - 9.5)
    shown = {}
    while search.status == "searching" and search.step < 40:
        waiting = search.frontier(500)
        search.run(1)
        now = search.snapshot()
        assert algorithm == "idastar" or now.node == waiting[0]
        assert algorithm != "astar" or [n.f for n in waiting] == sorted(n.f for n in waiting)
        assert now.node.f == now.node.h + (0 if algorithm == "greedy-dfs" else now.node.g)
        assert now.threshold is None or now.node.f <= now.threshold < 0
        assert search.inspect(now.node.id).node == now.node
        assert search.tree(now.node.id, 1).f == [now.node.f]
        shown[now.step] = shown.get(now.step, now.node)
    floors = Counter(math.floor(node.f) for node in shown.values())
    assert dict(search.statistics().by_f) == floors
    assert min(floors) < -1


def test_a_threshold_of_minus_one_is_a_threshold():
    search = Search(ROOM, algorithm="idastar", heuristic=lambda p: -1)
    assert search.snapshot().threshold == -1
    assert search.run() == "solved"


def test_a_test_alone_or_with_the_built_in_rules():
    def high(position):
        return any(row == 2 for row, _ in position.boxes)

    def low(position):
        return any(row == 5 for row, _ in position.boxes)

    low.__name__ = "corner"
    alone, both = Search(ROOM, prune=high), Search(ROOM, prune=[high, "corner", low])
    for search in (alone, both):
        assert search.run() == "solved"
    assert list(alone.snapshot().counters.pruned) == ["high"]
    assert list(both.snapshot().counters.pruned) == ["corner", "high", "corner 2"]
    assert both.snapshot().counters.pruned["high"] > 0
    assert json.loads(json.dumps(both.settings.as_dict()))["prune"] == "corner,high,corner 2"


@pytest.mark.parametrize(
    "settings",
    [{"heuristic": manhattan}, {"prune": ["all", lambda p: False]}, {"state": lambda p: p.key}],
)
def test_no_proof_rests_on_a_function(settings):
    for level, oracle in CASES:
        search = Search(level, **settings)
        search.run()
        result = json.loads(json.dumps(search.result().as_dict()))
        assert search.settings.algorithm == "astar"
        assert result["pushes"] == oracle.fewest()
        assert result["status"] in ("solved", "limit")
        assert not result["optimal"]
        assert result["lower_bound"] is search.snapshot().lower_bound is None
        assert result["code"].endswith("_by_function")
        msgspec.json.encode(search.snapshot())


@pytest.mark.parametrize("algorithm", ["auto", *(n for n in TEXTBOOK if ALGORITHMS[n].complete)])
def test_the_key_without_the_player_loses_a_solution_and_proves_nothing(algorithm):
    lost = solve(OTHER_SIDE, algorithm=algorithm, state="boxes")
    assert (lost.status, lost.code, lost.lower_bound) == ("limit", "exhausted_by_key", None)
    found = solve(ROOM, algorithm=algorithm, state="boxes", cost="moves")
    assert (found.status, found.optimal, found.code) == ("solved", False, "unproved_by_key")
    for rows in ("#####|#$@.#|#####", "#######|#@$.#$#|#####.#|#######"):
        assert solve(level_of(rows), algorithm=algorithm, state="boxes").status == "limit"


@pytest.mark.parametrize("settings", [{"state": "boxes"}, {"prune": lambda p: True}])
def test_analyze_counts_by_nothing_unproved(settings):
    with pytest.raises(SettingsError, match="counts exactly"):
        analyze(ROOM, **settings)


def test_a_cheaper_twin_by_key_alone_gets_its_own_estimate():
    def lowest_box(position):
        return max(position.boxes), position.player

    search = WatchedSearch(ROOM, cost="moves", heuristic=manhattan, prune="none", state=lowest_box)
    cheaper = [s for step in search for s in step.successors if s.verdict == "cheaper"]
    goals = [3 * ROOM.width + 4, 3 * ROOM.width + 5]
    differ = 0
    for successor in cheaper:
        boxes = search.inspect(successor.id).node.boxes
        differ += boxes != search.inspect(successor.twin).node.boxes
        assert successor.h == sum(
            min(abs(b // 7 - g // 7) + abs(b % 7 - g % 7) for g in goals) for b in boxes
        )
    assert differ


def test_searches_in_threads_do_not_meet():
    def run(weight):
        return steps(ROOM, heuristic=lambda p: weight * learned(p), state=lambda p: p.key)

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(run, [0, 0.3, 1, 5])) == [run(w) for w in (0, 0.3, 1, 5)]


@pytest.mark.parametrize("algorithm", ["astar", "idastar"])
@pytest.mark.parametrize(
    ("setting", "function"),
    [("heuristic", learned), ("prune", lambda p: False), ("state", lambda p: p.key)],
)
def test_an_exception_reaches_the_caller_and_the_search_can_go_on(algorithm, setting, function):
    calls = count(1)

    def interrupted(position):
        if next(calls) % 5 == 0:
            raise KeyboardInterrupt
        return function(position)

    search, caught = Search(ROOM, algorithm=algorithm, **{setting: interrupted}), []
    while search.status == "searching":
        try:
            search.run()
        except KeyboardInterrupt as error:
            caught.append(traceback.extract_tb(error.__traceback__)[-1].name)
    calm = solve(ROOM, algorithm=algorithm, **{setting: function})
    assert set(caught) == {"interrupted"}
    assert (search.result().generated, search.result().solution) == (calm.generated, calm.solution)


@pytest.mark.parametrize(
    ("setting", "value", "wanted"),
    [
        *(("heuristic", value, "a number") for value in (None, "3", True, math.nan, [1], 1j)),
        *(("prune", value, "True or False") for value in (None, 1, "no")),
        *(("state", value, "something hashable") for value in (None, [1], ({2},))),
    ],
)
def test_a_wrong_answer_is_named(setting, value, wanted):
    def mine(_):
        return value

    with pytest.raises(TypeError, match=f"mine must return {wanted}"):
        solve(ROOM, **{setting: mine})


class Tensor:
    shape = (1, 1)

    def item(self):
        return 0.25


@pytest.mark.parametrize(
    ("value", "h"),
    [
        (Tensor(), 0.25),
        (Fraction(1, 2), 0.5),
        (math.inf, None),
        (2**30, 1e9),
        (10**400, 1e9),
        (-math.inf, -1e9),
    ],
    ids=range(6),
)
def test_any_kind_of_number_will_do(value, h):
    search = Search(ROOM, heuristic=lambda _: value)
    assert search.snapshot().node.h == h
    assert search.run() == "solved"


@pytest.mark.parametrize("settings", [{"heuristic": 3}, {"prune": [None]}, {"ties": manhattan}])
def test_what_is_neither_a_name_nor_a_function_is_refused(settings):
    with pytest.raises(SettingsError, match="choose from"):
        Settings(**settings)


def test_keys_count_toward_the_memory_limit():
    serial = count()
    result = solve(
        ROOM,
        algorithm="bfs",
        state=lambda _: f"{next(serial):10000}",
        memory_limit=1,
        prune="none",
    )
    assert result.code == "memory_limit"
    assert result.generated < 1000


@pytest.mark.parametrize("algorithm", ["fess", "fast", "optimal"])
def test_a_strong_algorithm_refuses_a_function_that_it_would_ignore(algorithm):
    for given in ({"heuristic": manhattan}, {"prune": ["all", manhattan]}, {"state": manhattan}):
        with pytest.raises(SettingsError, match="never call your function manhattan"):
            solve(ROOM, algorithm=algorithm, **given)
