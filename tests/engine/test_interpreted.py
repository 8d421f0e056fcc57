"""Without a compiler the same files run interpreted, where every index is checked too."""

from support.interpreted import run_both_ways

SIGNATURE = """
from sokoscope.solver.model.level import Level
from sokoscope.solver.search.inspect.watched import WatchedSearch
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.registry import HEURISTICS
from sokoscope.solver.search.settings import Settings

level = Level(tuple("########|#   #  #|# $  $ #|#@ ## .#|# $  ..#|#   #  #|########".split("|")))
ways = [{"algorithm": name, "search": kind} for name in ALGORITHMS for kind in ("graph", "tree")]
ways += [{"algorithm": "astar", "heuristic": name, "cost": "moves"} for name in HEURISTICS]
ways += [{"algorithm": "astar", "state": "steps"}]
signature = []
for way in ways:
    search = WatchedSearch(level, Settings(node_limit=150, **way))
    search.run()
    seen = search.snapshot(), search.routes(), search.frontier(9), search.result().solution
    signature.append(repr(seen))
"""


def test_interpreted_and_compiled_searches_are_the_same(tmp_path):
    interpreted, compiled = run_both_ways(SIGNATURE, tmp_path)
    assert interpreted == compiled
