"""The referee never accuses our own searches, whatever their conventions."""

import pytest
from support.oracle import random_level

from sokoscope.solver import Search
from sokoscope.solver.referee.traces import referee
from sokoscope.solver.slices import finish
from sokoscope.solver.traces.recording import write_trace
from sokoscope.solver.traces.trace import read_trace

MODELS = [("region", "pushes"), ("exact", "moves"), ("steps", "moves")]


@pytest.mark.parametrize("algorithm", ["bfs", "ucs", "dfs", "iddfs", "greedy", "astar", "idastar"])
def test_conventions_are_no_fault(algorithm):
    conventions = {"order": "NESW", "order_by": "direction", "goal_test": "generated"}
    solved = 0
    for seed in range(24):
        state, cost = MODELS[seed % 3]
        settings = {"algorithm": algorithm, "state": state, "cost": cost, "child": "first"}
        lines = []
        search = Search(random_level(seed), node_limit=500, **settings, **conventions)
        result = write_trace(search, lines.append)
        trace = read_trace("".join(lines))
        report = finish(referee(trace, seconds=60))
        assert [finding.kind for finding in report.findings if finding.fails] == [], seed
        assert trace.steps == result.expanded
        solved += bool(result.solution and result.expanded)
    assert solved > 5
