from collections import Counter

import pytest
from support.oracle import level_of

from sokoscope.solver.model.solution import replay
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.inspect.watched import WatchedSearch
from sokoscope.solver.search.registry import HEURISTICS
from sokoscope.solver.search.search import Search
from sokoscope.solver.search.settings import Settings

ROOM = level_of("########|#   #  #|# $  $ #|#@ ## .#|# $  ..#|#   #  #|########")
EVERY_WAY = [
    pytest.param(Settings(algorithm=name, search=kind, node_limit=200), id=f"{name}-{kind}")
    for name in ALGORITHMS
    for kind in ("graph", "tree")
]
TEXTBOOK_WAYS = [way for way in EVERY_WAY if not ALGORITHMS[way.values[0].algorithm].strong]


def everything(search):
    return (
        search.snapshot(),
        search.routes(),
        search.frontier(50),
        search.history(),
        search.statistics(),
        search.tree(0, 10_000),
        search.inspect(search.snapshot().node.id),
    )


@pytest.mark.parametrize("settings", EVERY_WAY)
def test_stepping_back_equals_running_afresh(settings):
    search = WatchedSearch(ROOM, settings)
    search.run()
    for step in (search.step, search.step // 2, 3, 1, 0):
        search.rewind()
        search.run(step)
        fresh = WatchedSearch(ROOM, settings)
        fresh.run(step)
        assert everything(search) == everything(fresh)


@pytest.mark.parametrize("settings", TEXTBOOK_WAYS)
def test_verdicts_add_up_to_the_counters_and_watching_changes_nothing(settings):
    search, verdicts = WatchedSearch(ROOM, settings), Counter()
    for snapshot, unwatched in zip(search, Search(ROOM, settings), strict=True):
        assert snapshot == unwatched
        if snapshot.status == "searching":
            verdicts.update(s.rule or s.verdict for s in snapshot.successors)
            assert len(search.frontier(10_000)) == snapshot.counters.frontier
        counters = snapshot.counters
        kept = {"new": counters.new, "cheaper": counters.cheaper, "duplicate": counters.duplicate}
        assert verdicts == Counter(kept | counters.pruned)
        assert verdicts.total() == counters.generated
    tree, statistics = search.tree(0, 10_000), search.statistics()
    assert Counter(v for v, p in zip(tree.verdict, tree.parent, strict=True) if p >= 0) == verdicts
    assert sum(row[1] for row in statistics.by_depth) == counters.expanded
    assert sum(row[2] for row in statistics.by_depth) == counters.generated
    assert sum(count for _, count in statistics.by_f) == counters.expanded
    assert sum(count for _, count in statistics.box_visits) == 3 * counters.expanded


@pytest.mark.parametrize("settings", TEXTBOOK_WAYS)
def test_each_expansion_is_counted_at_its_own_depth_and_f_whenever_one_looks(settings):
    search, by_depth, by_f = WatchedSearch(ROOM, settings), Counter(), Counter()
    for snapshot in search:
        if snapshot.status == "searching":
            depth, verdicts = snapshot.node.depth, [s.verdict for s in snapshot.successors]
            kept = verdicts.count("new") + verdicts.count("cheaper")
            by_depth.update({(depth, 0): 1, (depth, 1): len(verdicts), (depth, 2): kept})
            by_f[int(snapshot.node.f)] += 1
        if snapshot.step % 7 == 0 or snapshot.status != "searching":
            statistics = search.statistics()
            rows = statistics.by_depth
            counted = {(row[0], at): count for row in rows for at, count in enumerate(row[1:])}
            assert Counter(counted) == by_depth
            assert dict(statistics.by_f) == by_f


@pytest.mark.parametrize("ties", ["low-h", "fifo", "lifo"])
@pytest.mark.parametrize("algorithm", ["bfs", "ucs", "dfs", "greedy-dfs", "astar"])
def test_the_head_of_the_frontier_is_expanded_next(algorithm, ties):
    search = WatchedSearch(ROOM, Settings(algorithm=algorithm, ties=ties))
    while search.status == "searching":
        head = search.frontier(1)[0]
        search.run(1)
        assert search.snapshot().node == head


@pytest.mark.parametrize("heuristic", HEURISTICS)
def test_the_routes_add_up_to_the_estimate(heuristic):
    search = WatchedSearch(ROOM, Settings(algorithm="astar", heuristic=heuristic, node_limit=50))
    for snapshot in search:
        routes = search.routes()
        assert sum(route.cost for route in routes) == snapshot.node.h
        assert all(len(r.path) == r.cost + 1 for r in routes if r.goal is not None)


def test_any_successor_can_be_inspected():
    search = WatchedSearch(ROOM, Settings(algorithm="astar"))
    search.run(9)
    snapshot = search.snapshot()
    for successor in snapshot.successors:
        detail = search.inspect(successor.id)
        assert set(detail.node.boxes) ^ set(snapshot.node.boxes) == {
            successor.source,
            successor.target,
        }
        assert (detail.node.h, detail.node.f) == (successor.h, successor.f)
        assert replay(ROOM, detail.lurd).pushes == successor.g
    assert search.inspect(snapshot.node.id).expanded_at == 9
    assert search.inspect(-1) is search.inspect(10**12) is None


def test_a_node_beyond_the_journal_is_found_in_the_store():
    level = level_of("#########|#@      #|# $ $ $ #|#       #|# $ $   #|#  .....#|#########")
    search = WatchedSearch(level, Settings(algorithm="bfs", prune="none"))
    search.run(15_000)
    assert search.tree(0, 1).truncated
    newest = search.frontier(10**6)[-1]
    assert newest.id > search.tree(0, 1).available
    assert search.inspect(newest.id).node == newest


@pytest.mark.parametrize("algorithm", ["bfs", "astar", "idastar"])
def test_jumps_land_on_the_first_step_of_their_kind(algorithm):
    settings = Settings(algorithm=algorithm, heuristic="misplaced")
    steps = list(Search(ROOM, settings))[:-1]
    layers = [step.threshold or step.node.f for step in steps]
    expected = {
        "next-f": [n + 1 for n in range(1, len(steps)) if layers[n] != layers[n - 1]],
        "next-pruning": [s.step for s in steps if any(x.rule for x in s.successors)],
    }
    for event, landings in expected.items():
        search = WatchedSearch(ROOM, settings)
        for landing in landings[:5]:
            assert search.run_until(event, seconds=60)
            assert search.step == landing
