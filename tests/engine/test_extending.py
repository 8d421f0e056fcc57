"""What a new heuristic, rule or algorithm can count on. The tour's examples are tested too."""

import runpy
from dataclasses import replace
from pathlib import Path

import pytest
from support.oracle import level_of, solved_by_brute_force

from sokoscope.solver import Search, Settings, engine, solve
from sokoscope.solver.engine.heuristics.base import Heuristic
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.choice import by_name
from sokoscope.solver.search.registry import HEURISTICS, RULES

CASES = [solved_by_brute_force(seed) for seed in range(20)]


def steps(**settings):
    return [list(Search(level, Settings(algorithm="astar", **settings))) for level, _ in CASES]


def uncompiled(choice):
    """The same class, read from its source with no .pxd."""
    path = Path(engine.__file__).parent.joinpath(*choice.build.__module__.split(".")[-2:])
    return replace(choice, build=runpy.run_path(f"{path}.py")[choice.build.__name__])


@pytest.mark.parametrize("name", ["misplaced", "manhattan", "push-distance", "matching"])
def test_a_heuristic_needs_no_pxd(monkeypatch, name):
    compiled = steps(heuristic=name)
    monkeypatch.setitem(HEURISTICS, name, uncompiled(HEURISTICS[name]))
    assert steps(heuristic=name) == compiled


@pytest.mark.parametrize(
    "name", ["corner", "dead-square", "wall-pair", "square", "freeze", "matching"]
)
def test_a_rule_needs_no_pxd(monkeypatch, name):
    compiled = steps(prune=name, heuristic="zero")
    assert any(snapshots[-1].counters.pruned[name] for snapshots in compiled)
    monkeypatch.setitem(RULES, name, uncompiled(RULES[name]))
    assert steps(prune=name, heuristic="zero") == compiled


def test_a_new_rule_stays_out_of_all(monkeypatch):
    monkeypatch.setitem(RULES, "mine", replace(RULES["corner"], name="mine", in_all=False))
    assert "mine" not in Settings(prune="all").rules
    assert "mine" in Settings(prune="all,mine").rules


def offer(monkeypatch, like, **changes):
    monkeypatch.setitem(ALGORITHMS, "mine", replace(ALGORITHMS[like], name="mine", **changes))


@pytest.mark.parametrize("like", ALGORITHMS)
def test_the_recipe_makes_the_algorithm_and_the_name_does_not(monkeypatch, like):
    offer(monkeypatch, like)
    cost = "pushes" if ALGORITHMS[like].strong else "moves"
    for level, _ in CASES[:6]:
        mine, theirs = (solve(level, algorithm=name, cost=cost) for name in ("mine", like))
        assert replace(mine, seconds=0) == replace(theirs, seconds=0)


@pytest.mark.parametrize("formula", ["3 * g + h", "g + 1.5 * h", "0.5 * g + 0.5 * h", "h", "depth"])
@pytest.mark.parametrize("like", ["astar", "idastar"])
def test_any_formula_gives_a_true_bound(monkeypatch, like, formula):
    offer(monkeypatch, like, formula=formula, proves="bound")
    for level, oracle in CASES:
        result = solve(level, algorithm="mine")
        assert (result.status == "solved") == (oracle.fewest() is not None)
        assert not result.solution or result.lower_bound <= oracle.fewest()


def test_a_threshold_keeps_its_fraction(monkeypatch):
    offer(monkeypatch, "idastar", formula="g + 1.5 * h", proves="bound")
    search = Search(level_of("#####|#@$.#|#####"), Settings(algorithm="mine"))
    assert search.snapshot().threshold == search.snapshot().node.f == 1.5


@pytest.mark.parametrize("algorithm", ["astar", "idastar", "weighted-astar"])
def test_a_fraction_is_kept_and_gives_a_true_bound(monkeypatch, algorithm):
    class Mine(HEURISTICS["matching"].build):
        def estimate(self):
            return 0.9 * super().estimate() - 0.02

    monkeypatch.setitem(HEURISTICS, "zero", replace(HEURISTICS["zero"], build=Mine))
    for level, oracle in CASES:
        if fewest := oracle.fewest():
            whole = Search(level, algorithm=algorithm).snapshot().node.h
            search = Search(level, algorithm=algorithm, heuristic="zero")
            assert search.snapshot().node.h == 0.9 * whole - 0.02
            search.run()
            assert search.result().lower_bound <= fewest
            assert search.result().optimal or algorithm == "weighted-astar"


def test_an_estimate_that_is_no_number_is_refused(monkeypatch):
    kind = type("Mine", (Heuristic,), {"name": "mine", "estimate": lambda self: float("nan")})
    monkeypatch.setitem(HEURISTICS, "zero", replace(HEURISTICS["zero"], build=kind))
    with pytest.raises(ValueError, match="'mine' gave NaN"):
        solve(CASES[0][0], algorithm="astar", heuristic="zero")


def test_an_incomplete_algorithm_never_says_unsolvable(monkeypatch):
    offer(monkeypatch, "greedy", complete=False)
    level = level_of("#######|#.@$$.#|#######")
    assert solve(level, algorithm="greedy", prune="none").status == "unsolvable"
    assert solve(level, algorithm="mine", prune="none").status == "limit"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"complete": False}, "can prove nothing"),
        ({"reopens": False}, "can prove nothing"),
        ({"frontier": "stack"}, "can prove nothing"),
        ({"formula": "g + 2 * h"}, "a bound but not the minimum"),
        ({"formula": "g - h"}, "write the formula"),
        ({"frontier": "queue"}, "must be 'depth'"),
        ({"frontier": "heap", "proves": "nothing"}, "'heap' in place of"),
        ({"proves": "optimal"}, "'optimal' in place of"),
        ({"formula": "0.5 * g"}, "g below 1"),
        ({"frontier": "beam", "proves": "nothing"}, "cannot be complete"),
        ({"deepens": True}, "needs a stack"),
    ],
)
def test_a_recipe_cannot_claim_too_much(changes, cause):
    with pytest.raises(ValueError, match=cause):
        replace(ALGORITHMS["astar"], **changes)


def test_a_name_cannot_be_taken_twice():
    with pytest.raises(ValueError, match="two choices are named 'bfs'"):
        by_name(ALGORITHMS["bfs"], replace(ALGORITHMS["dfs"], name="bfs"))
