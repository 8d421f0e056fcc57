import itertools

import pytest
from support.oracle import solved_by_brute_force

from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.registry import HEURISTICS, RULES, STATE_MODELS, TIES
from sokoscope.solver.search.search import Search
from sokoscope.solver.search.settings import Settings

SOUND_STATES = [name for name, state in STATE_MODELS.items() if not state.key]


@pytest.fixture(scope="module")
def cases():
    return [solved_by_brute_force(seed) for seed in range(60)]


def finish(level, **settings):
    search = Search(level, Settings(**settings))
    search.run()
    return search.result()


def check_claims(result, oracle, cost):
    fewest = oracle.fewest(cost)
    if fewest is None:
        assert result.status != "solved"
        return
    assert result.status != "unsolvable"
    assert result.lower_bound <= fewest
    if result.optimal:
        assert getattr(result.solution, cost) == fewest


def test_the_random_levels_are_varied(cases):
    fewest = [oracle.fewest() for _, oracle in cases]
    assert fewest.count(None) >= 5
    assert sum(pushes >= 5 for pushes in fewest if pushes) >= 10


@pytest.mark.parametrize("cost", ["pushes", "moves"])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_algorithm_finishes_and_the_optimal_ones_prove_it(cases, algorithm, cost):
    for level, oracle in cases:
        result = finish(level, algorithm=algorithm, cost=cost)
        check_claims(result, oracle, cost)
        if ALGORITHMS[algorithm].complete:
            assert result.status == ("unsolvable" if oracle.fewest() is None else "solved")
        if ALGORITHMS[algorithm].proves == "minimum" and result.solution:
            assert result.optimal


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_no_combination_of_settings_claims_too_much(cases, algorithm):
    combinations = itertools.product(
        ["graph", "tree"], ["pushes", "moves"], SOUND_STATES, HEURISTICS, TIES, [0, 3, 7]
    )
    solved = []
    for number, (search, cost, state, heuristic, ties, depth_limit) in enumerate(combinations):
        level, oracle = cases[number % 59]
        result = finish(
            level,
            algorithm=algorithm,
            search=search,
            cost=cost,
            state=state,
            heuristic=heuristic,
            ties=ties,
            prune=["all", "none"][number // 7 % 2],
            depth_limit=depth_limit,
            node_limit=2_000,
        )
        check_claims(result, oracle, cost)
        if not depth_limit and oracle.fewest() is not None:
            solved.append(result.status == "solved")
            if result.status == "limit" and ALGORITHMS[algorithm].complete:
                assert result.expanded == 2_000
    # A search that gives up claims nothing. Tree searches may go round in circles.
    assert sum(solved) > (0.75 if ALGORITHMS[algorithm].complete else 0.25) * len(solved)


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "iddfs", "greedy", "astar", "idastar"])
def test_a_depth_limit_finds_exactly_the_solutions_within_it(cases, algorithm):
    for level, oracle in cases:
        if (fewest := oracle.fewest()) and fewest > 1:
            assert finish(level, algorithm=algorithm, depth_limit=fewest).solution.pushes == fewest
            assert finish(level, algorithm=algorithm, depth_limit=fewest - 1).status == "limit"


@pytest.mark.parametrize("rule", RULES)
def test_no_rule_prunes_a_solvable_position(cases, rule):
    fired = 0
    for level, oracle in cases:
        for snapshot in Search(level, Settings(algorithm="bfs", prune=rule)):
            for successor in snapshot.successors:
                if successor.verdict == "pruned":
                    fired += 1
                    assert successor.rule == rule
                    assert successor.culprits
                    assert oracle.fewest(state=oracle.state_of(snapshot.node, successor)) is None
    assert fired > 20


@pytest.mark.parametrize("heuristic", HEURISTICS)
def test_a_heuristic_overestimates_only_if_it_is_marked_so(cases, heuristic):
    overestimates = 0
    for level, oracle in cases:
        for snapshot in Search(
            level, Settings(algorithm="astar", heuristic=heuristic, prune="none")
        ):
            for successor in snapshot.successors:
                true = oracle.fewest(state=oracle.state_of(snapshot.node, successor))
                overestimates += true is not None and (successor.h is None or successor.h > true)
    assert (overestimates == 0) == HEURISTICS[heuristic].admissible


def test_the_incremental_matching_is_the_cheapest_of_all_assignments(cases):
    for level, oracle in cases[:30]:
        distances = [_lone_box_distances(oracle, goal) for goal in oracle.goals]
        for snapshot in Search(level, Settings(algorithm="astar", prune="none", node_limit=60)):
            for successor in snapshot.successors:
                boxes, _ = oracle.state_of(snapshot.node, successor)
                totals = [
                    sum(table[box] for table, box in zip(distances, order, strict=True))
                    for order in itertools.permutations(boxes)
                    if all(box in table for table, box in zip(distances, order, strict=True))
                ]
                assert successor.h == min(totals, default=None)


def _lone_box_distances(oracle, goal):
    distances, queue = {goal: 0}, [goal]
    for row, column in queue:
        for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            to, player = (row + down, column + right), (row + 2 * down, column + 2 * right)
            if {to, player} <= oracle.floor and to not in distances:
                distances[to] = distances[row, column] + 1
                queue.append(to)
    return distances


def test_a_state_is_a_duplicate_exactly_when_its_boxes_and_region_came_before(cases):
    for level, oracle in cases[:30]:
        ids = {(oracle.start[0], oracle.region(oracle.start)): 0}
        for snapshot in Search(level, Settings(algorithm="bfs", prune="none", node_limit=80)):
            shown = {divmod(square, level.width) for square in snapshot.reachable}
            assert shown == oracle.region(oracle.state_of(snapshot.node))
            for successor in snapshot.successors if snapshot.status == "searching" else []:
                state = oracle.state_of(snapshot.node, successor)
                key = (state[0], oracle.region(state))
                assert successor.twin == ids.get(key)
                ids.setdefault(key, successor.id)
