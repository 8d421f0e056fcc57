"""Counters and histograms mean what the page says that they mean."""

from collections import Counter

import pytest
from support.oracle import level_of

from sokoscope.solver import Search, Settings
from sokoscope.solver.search.inspect.watched import WatchedSearch

ROOM = level_of("########|#   #  #|# $  $ #|#@ ## .#|# $  ..#|#   #  #|########")
HALL = level_of(
    "###########|#@   #    #|# $$ # $$ #|#  $   $  #|"
    "## ##### ##|#   ...   #|#   ...   #|###########"
)


@pytest.mark.parametrize("level", [ROOM, HALL], ids=["room", "hall"])
@pytest.mark.parametrize("algorithm", ["fess", "fast", "optimal", "auto"])
def test_whatever_waits_in_a_strong_search_has_been_generated(level, algorithm):
    search = Search(level, Settings(algorithm=algorithm, node_limit=400))
    generated = 0
    for snapshot in search:
        now = snapshot.counters
        assert now.generated >= generated
        generated = now.generated
        assert now.new + now.cheaper + now.duplicate + sum(now.pruned.values()) == generated
        starts = 4  # they are nobody's successors
        assert now.frontier <= now.new + now.cheaper + starts
    assert search.result().generated == generated > 0


def test_the_proof_generates_the_pushes_that_it_lists():
    search, generated = Search(HALL, Settings(algorithm="optimal")), 0
    for _ in range(30):
        search.run(1)
        now = search.snapshot()
        generated += len(now.insight.moves)
        assert (now.insight.method, now.counters.generated) == ("prove", generated)


def test_the_frontier_of_a_macro_search_is_its_untried_moves():
    search = Search(HALL, Settings(algorithm="fess"))
    search.run(1)
    now = search.snapshot()
    assert now.counters.frontier == now.counters.generated - 1  # the move that made this step
    assert now.counters.frontier >= len(now.insight.moves) > 1


def far_from_the_goals():
    """Two boxes, each over a hundred pushes from home."""
    rows = ["@", " $", " $", ""]
    inside = [f"#{row:<110}{'.' if '$' in row else ' '} #" for row in rows]
    return level_of("|".join(["#" * 114, *inside, "#" * 114]))


@pytest.mark.parametrize(
    ("settings", "binned"),
    [
        (Settings(algorithm="astar", ties="fifo"), False),
        (Settings(algorithm="greedy"), True),  # f falls, where others rise
        (Settings(algorithm="weighted-astar", weight=50), True),
    ],
)
def test_bins_follow_the_range_of_the_values_and_not_their_size(settings, binned):
    search = WatchedSearch(far_from_the_goals(), settings)
    nodes = []
    while len(nodes) < 300 and search.run(1) == "searching":
        nodes.append(search.snapshot().node)
    shape = search.statistics()
    assert (shape.f_bin > 1) == binned
    for width, bins, values in [
        (shape.f_bin, 128, [node.f for node in nodes]),
        (shape.h_bin, 64, [node.h for node in nodes]),
    ]:
        assert width == 1 or max(values) // (width // 2) - min(values) // (width // 2) >= bins
    assert shape.by_f == sorted(Counter(n.f - n.f % shape.f_bin for n in nodes).items())
    cells = Counter((n.g - n.g % shape.g_bin, n.h - n.h % shape.h_bin) for n in nodes)
    assert shape.by_g_and_h == sorted((*cell, count) for cell, count in cells.items())
