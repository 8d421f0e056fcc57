"""The order of successors, the early goal test, and the child that depth-first search takes."""

import itertools

import pytest
from support.oracle import solved_by_brute_force

from sokoscope.solver import Search, Settings, SettingsError, loads
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.order import read_orders
from sokoscope.solver.search.recipe import TextbookAlgorithm

TEXTBOOK = [name for name, kind in ALGORITHMS.items() if isinstance(kind, TextbookAlgorithm)]
[OPEN] = loads("8#|#.4-.#|#6-#|#-$2-$-#|#2-@3-#|#6-#|8#")
STATES = ["region", "exact", "steps"]


@pytest.fixture(scope="module")
def cases():
    return [solved_by_brute_force(seed) for seed in range(60)]


def finish(level, **settings):
    search = Search(level, **settings)
    search.run()
    return search.result()


def first_successors(**settings):
    return next(iter(Search(OPEN, algorithm="bfs", **settings))).successors


@pytest.mark.parametrize(
    "typed", ["LRUD", "lrud", "left,right,up,down", "Left, Right, Up, Down", "WENS", "w e n s"]
)
def test_an_order_can_be_typed_in_many_ways(typed):
    assert Settings(order=typed) == Settings(order="LRUD")
    assert read_orders(typed) == ["LRUD"]


@pytest.mark.parametrize("typed", ["", "LRU", "LRUU", "LRUN", "LRUDL", "left", "a,b,c,d", None])
def test_an_order_names_each_direction_once(typed):
    with pytest.raises(SettingsError, match="four directions"):
        Settings(order=typed)


def test_orders_can_be_listed():
    assert read_orders("LRUD, NESW") == ["LRUD", "URDL"]


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize("order_by", ["box", "direction"])
def test_successors_come_in_the_order_asked_for(state, order_by):
    usual = [(child.source, child.direction) for child in first_successors(state=state)]
    for order in map("".join, itertools.permutations("UDLR")):
        place = Settings(order=order).directions.index
        by_box = sorted(usual, key=lambda move: (move[0], place(move[1])))
        wanted = by_box if order_by == "box" else sorted(by_box, key=lambda move: place(move[1]))
        found = first_successors(state=state, order=order, order_by=order_by)
        assert [(child.source, child.direction) for child in found] == wanted


@pytest.mark.parametrize(("child", "index"), [("first", 0), ("last", -1)])
def test_depth_first_goes_on_from_the_chosen_child(child, index):
    steps = list(itertools.islice(Search(OPEN, algorithm="dfs", child=child), 8))
    for before, after in itertools.pairwise(steps):
        if kept := [one.id for one in before.successors if one.verdict == "new"]:
            assert after.node.id == kept[index]
    assert len(steps) == 8


@pytest.mark.parametrize("algorithm", TEXTBOOK)
def test_an_early_test_ends_at_the_first_goal_that_is_generated(algorithm):
    *before, last, end = Search(OPEN, algorithm=algorithm, goal_test="generated")
    assert last.early_goal == last.successors[-1].id == end.node.id
    assert (end.step, end.status) == (last.step, "solved")
    late = Search(OPEN, algorithm=algorithm)
    for early_step, late_step in zip(before, late, strict=False):
        assert early_step.successors == late_step.successors
    assert end.counters.generated == sum(len(step.successors) for step in [*before, last])


@pytest.mark.parametrize("cost", ["pushes", "moves"])
@pytest.mark.parametrize("algorithm", TEXTBOOK)
def test_an_early_test_never_claims_too_much(cases, algorithm, cost):
    varied = itertools.product(STATES, ["zero", "matching"], ["graph", "tree"], [0, 5], [9, 2_000])
    for number, (state, heuristic, search, depth_limit, node_limit) in enumerate(varied):
        for level, oracle in cases[number % 6 :: 6]:
            result = finish(
                level,
                algorithm=algorithm,
                cost=cost,
                state=state,
                heuristic=heuristic,
                search=search,
                depth_limit=depth_limit,
                node_limit=node_limit,
                goal_test="generated",
                child=["first", "last"][number % 2],
                order=["NESW", "LRUD", "UDLR"][number % 3],
            )
            if (fewest := oracle.fewest(cost)) is None:
                assert result.status != "solved"
                continue
            assert result.status != "unsolvable"
            assert result.lower_bound <= fewest
            assert not result.optimal or getattr(result.solution, cost) == fewest


@pytest.mark.parametrize(
    ("algorithm", "cost", "state"),
    [
        *itertools.product(["bfs", "iddfs"], ["pushes", "moves"], ["region"]),
        *itertools.product(["ucs"], ["pushes"], STATES),
        ("ucs", "moves", "steps"),
    ],
)
def test_blind_searches_keep_their_proof(cases, algorithm, cost, state):
    for level, oracle in cases:
        result = finish(level, algorithm=algorithm, cost=cost, state=state, goal_test="generated")
        assert result.optimal == (oracle.fewest(cost) is not None)
        if result.solution and result.expanded:
            assert result.message.code == "minimal_early"


@pytest.mark.parametrize("algorithm", ["ucs", "astar"])
def test_where_pushes_differ_in_cost_an_early_test_misses_the_minimum(cases, algorithm):
    settings = {"algorithm": algorithm, "cost": "moves", "goal_test": "generated"}
    results = [(finish(level, **settings), oracle.fewest("moves")) for level, oracle in cases]
    longer = [result for result, fewest in results if fewest and result.solution.moves > fewest]
    assert {result.message.code for result in longer} == {"bounded_early"}


def test_a_star_keeps_only_the_bound_of_its_first_estimate():
    result = finish(OPEN, algorithm="astar", heuristic="misplaced", goal_test="generated")
    assert (result.optimal, result.lower_bound, result.message.code) == (False, 2, "bounded_early")


@pytest.mark.parametrize(
    "change",
    [{"order": "LRUD"}, {"order_by": "direction"}, {"goal_test": "generated"}, {"child": "first"}],
)
def test_auto_gives_way_to_a_convention_and_the_strong_algorithms_do_not(change):
    assert Search(OPEN, **change).settings.algorithm == "astar"
    assert Search(OPEN, algorithm="fess", **change).settings.algorithm == "fess"
