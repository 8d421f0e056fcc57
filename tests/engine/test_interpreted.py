"""Without a compiler the same files run interpreted, where every index is checked too."""

import json
import os
import shutil
import subprocess
import sys

from sokoscope import solver

SIGNATURE = """
import json
from sokoscope.solver.engine import COMPILED
from sokoscope.solver.level import Level
from sokoscope.solver.microscope.watched import WatchedSearch
from sokoscope.solver.registry import ALGORITHMS, HEURISTICS
from sokoscope.solver.settings import Settings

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
print(json.dumps([COMPILED, signature]))
"""


def test_interpreted_and_compiled_searches_are_the_same(tmp_path):
    compiled_files = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(solver.__path__[0], tmp_path / "sokoscope/solver", ignore=compiled_files)

    def signature(**environment):
        command = [sys.executable, "-c", SIGNATURE]
        return json.loads(subprocess.check_output(command, env=os.environ | environment))

    compiled, from_sources = signature(PYTHONPATH=str(tmp_path))
    assert not compiled
    assert from_sources == signature()[1]
