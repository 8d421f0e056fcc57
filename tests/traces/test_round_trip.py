"""The trace of a textbook search reads back as the timeline that the search itself gives."""

import itertools
import random

import pytest
from msgspec.structs import replace
from support.oracle import level_of, random_level

from sokoscope.solver import Search, Settings
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.inspect.watched import WatchedSearch
from sokoscope.solver.search.recipe import TextbookAlgorithm
from sokoscope.solver.slices import finish
from sokoscope.solver.traces.recording import write_trace
from sokoscope.solver.traces.timeline import RecordedTimeline
from sokoscope.solver.traces.trace import read_trace

TEXTBOOK = [name for name, entry in ALGORITHMS.items() if isinstance(entry, TextbookAlgorithm)]
MODELS = [
    *itertools.product(["region", "boxes"], ["pushes"]),
    *itertools.product(["exact", "steps"], ["pushes", "moves"]),
]


def trace_of(level, settings):
    parts = []
    write_trace(Search(level, settings), parts.append)
    return "".join(parts)


def assert_same_step(live, read):
    graph = live.settings.search == "graph" and live.settings.state != "boxes"
    ours, theirs = live.snapshot(), read.snapshot()
    assert (theirs.step, theirs.node, theirs.reachable) == (ours.step, ours.node, ours.reachable)
    assert (theirs.threshold, theirs.dropped) == (ours.threshold, ours.dropped)

    def told(snapshot):
        return [
            replace(s, culprits=[], twin=s.twin if graph else None) for s in snapshot.successors
        ]

    assert told(theirs) == told(ours)
    counters = replace(ours.counters, pruned={k: n for k, n in ours.counters.pruned.items() if n})
    # A trace does not say when a threshold cuts a node off, nor what a wrong key merges.
    if ours.threshold is not None or live.settings.state == "boxes":
        counters = replace(counters, frontier=theirs.counters.frontier)
    if not graph:  # nor when a node's memory is freed
        counters = replace(counters, stored=theirs.counters.stored)
    assert theirs.counters == counters


@pytest.mark.parametrize("search", ["graph", "tree"])
@pytest.mark.parametrize("algorithm", TEXTBOOK)
def test_same_nodes_and_verdicts(algorithm, search):
    choose = random.Random(algorithm + search).choice
    steps = 0
    for (state, cost), seed in itertools.product(MODELS, range(3)):
        level = random_level(choose(range(100)) * 3 + seed)
        settings = Settings(
            algorithm=algorithm,
            search=search,
            state=state,
            cost=cost,
            weight=1.5,
            ties=choose(["low-h", "fifo", "lifo"]),
            prune=choose(["all", "none", "dead-square"]),
            node_limit=120,
        )
        live = WatchedSearch(level, settings)
        read = RecordedTimeline(read_trace(trace_of(level, settings)))
        while live.run(1) == "searching":
            assert finish(read.peek()) == live.snapshot().node.id
            assert read.run(1) == "searching"
            assert_same_step(live, read)
            steps += 1
        assert read.run(1) != "searching"
        assert read.step == live.step
        assert read.statistics() == live.statistics()
        if live.status == "solved":
            assert read.best_solution() == live.best_solution()
            assert read.solution_path() == live.solution_path()
            assert read.snapshot().node == live.snapshot().node
            assert not read.result().optimal
        else:
            assert read.status != "unsolvable"
        tree = read.tree(0, 10**5)
        if tree.parent.count(-1) == 1 and not ALGORITHMS[algorithm].deepens:
            assert tree == live.tree(0, 10**5)
        for node in range(0, tree.available, 7):
            ours, theirs = live.inspect(node), read.inspect(node)
            assert (theirs.lurd, theirs.expanded_at) == (ours.lurd, ours.expanded_at)
    assert steps > 50


def test_frontier_history_and_jumps_are_those_of_the_search():
    level = level_of("#######|#     #|# $$$ #|# ... #|#@    #|#######")
    settings = Settings(algorithm="bfs", prune="dead-square")
    live = WatchedSearch(level, settings)
    read = RecordedTimeline(read_trace(trace_of(level, settings)))
    for event in ["next-f", "next-pruning", "next-f", "next-pruning"]:
        assert live.run_until(event, seconds=9)
        assert read.run_until(event, seconds=9)
        assert read.step == live.step
        assert read.frontier(5) == live.frontier(5)
        assert [(s.step, s.frontier, s.f) for s in read.history()] == [
            (s.step, s.frontier, s.f) for s in live.history()
        ]
    assert read.layout() == live.layout()


@pytest.mark.parametrize("state", ["region", "steps"])
def test_expansions_alone_give_the_same_tree(state):
    level = level_of("#######|#     #|# $$  #|# #.. #|#@    #|#######")
    settings = Settings(
        algorithm="bfs", state=state, cost="pushes" if state == "region" else "moves"
    )
    text = trace_of(level, settings)
    full = read_trace(text)
    lines = [line.partition(" g=")[0] for line in text.splitlines()]
    bare = read_trace("".join(f"{x}\n" for x in lines if x.startswith(("expand", "level", "cost"))))
    assert bare.walks == (state == "steps")
    assert not bare.lists_successors
    timelines = RecordedTimeline(full), RecordedTimeline(bare)
    for step in range(2, full.steps + 1):
        assert bare[bare.expansion(step).parent].step == full[full.expansion(step).parent].step
        ours, theirs = (timeline._node(timeline._census.expansion(step)) for timeline in timelines)
        assert (theirs.g, theirs.depth) == (ours.g, ours.depth)
    assert timelines[1].offer().inferred


def test_walled_off_boxes_are_written_and_may_be_left_out():
    level = level_of("########|#@$ .#*#|########")
    text = trace_of(level, Settings(algorithm="astar"))
    assert "expand 2,2 2,3 2,7 " in text
    assert list(read_trace(text)) == list(read_trace(text.replace(" 2,7", "")))
    assert all(line.rooted for line in read_trace(text))


def test_only_a_line_that_names_a_waiting_node_drops_it():
    lines = [
        "level [7#|#-@$-.#|7#]",
        "dropped node=0",
        "expand 2,3 2,4",
        "new 2,4 2,5",
        "dropped 1 nodes so far",
        "dropped node=0",
        "dropped node=99",
    ]
    for more, dropped in (([], []), (["Dropped: node = 1", "dropped node=1"], [1])):
        read = RecordedTimeline(read_trace("\n".join([*lines, *more, ""])))
        read.run(1)
        assert read.snapshot().dropped == dropped
        assert read.snapshot().counters.frontier == 1 - len(dropped)
