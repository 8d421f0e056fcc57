"""What the explorer is told of a trace that does not come from one of our searches."""

import pytest

from sokoscope.solver.traces.timeline import RecordedTimeline
from sokoscope.solver.traces.trace import Trace, read_trace

LEVEL = "level [7#|#5-#|#@-$--#|#4-.#|7#]\n"
START, RIGHT, DOWN, FAR, LOW = "3,2 3,4", "3,4 3,5", "3,4 4,4", "3,5 3,6", "4,4 4,5"
GOAL = "3,6 4,6"


def timeline(*lines, step=None):
    view = RecordedTimeline(read_trace(LEVEL + "".join(f"{line}\n" for line in lines)))
    view.run(step)
    return view


def children(view):
    return [(child.direction, child.verdict) for child in view.snapshot().successors]


def test_without_successors_the_frontier_is_what_goes_on_to_be_expanded():
    view = timeline(*(f"expand {at}" for at in (START, RIGHT, DOWN, FAR, LOW)), step=1)
    assert view.offer().inferred
    assert children(view) == [("right", "new"), ("down", "new")]
    view.run(1)
    assert [node.id for node in view.frontier(9)] == [2, 3, 4]
    view.run()
    assert view.tree(0, 9).parent == [-1, 0, 0, 1, 1]  # the earliest of two parents
    assert [sample.frontier for sample in view.history()] == [1, 2, 3, 2, 1, 0]
    assert (view.status, view.result().code) == ("limit", "trace_unsolved")


def test_in_recursion_a_successor_goes_to_the_latest_expansion_one_push_away():
    view = timeline(
        f"expand {START}",
        f"new {RIGHT}",
        f"expand {RIGHT}",
        f"new {LOW}",
        f"pruned {DOWN} why=new",
        f"expand {DOWN}",
        f"duplicate {LOW}",
        step=1,
    )
    assert children(view)[:2] == [("right", "new"), ("down", "pruned")]
    assert view.snapshot().counters.pruned == {"pruned": 1}
    view.run(2)
    assert [(child.verdict, child.twin) for child in view.snapshot().successors] == [
        ("duplicate", 2)
    ]


def test_the_player_may_stand_anywhere_in_the_region():
    view = timeline("expand 2,6 3,4", "new 4,2 3,5", "expand 2,2 3,5", step=2)
    assert (view.snapshot().node.id, view.inspect(1).lurd) == (1, "rR")
    assert not view.trace.walks


def test_a_restart_forgets():
    view = timeline(
        "restart",
        f"expand {START}",
        f"new {RIGHT}",
        "restart",
        f"expand {START}",
        f"duplicate {RIGHT}",
    )
    assert view.trace.restarts == [2]
    assert view.tree(0, 9).parent == [-1, 0, -1, 2]
    assert (view.snapshot().successors[0].twin, view.frontier(9)) == (None, [])


def test_a_generated_successor_takes_a_verdict_that_comes_later():
    view = timeline(
        f"expand {START}",
        f"generated {RIGHT}",
        f"generated {DOWN}",
        f"expand {RIGHT}",
        f"generated {START}",
        f"pruned {DOWN} why=wall",
        step=1,
    )
    assert children(view) == [("right", "new"), ("down", "pruned")]
    view.run()
    assert (children(view), view.frontier(9)) == ([("left", "duplicate")], [])


@pytest.mark.parametrize(
    ("ending", "code", "path"),
    [
        (["solution rRRurD"], "trace_solved", [0, 1, 2, 3]),
        ([f"expand {GOAL}", "solution rRRurD"], "trace_solved", [0, 1, 2, 3]),
        ([f"expand {GOAL}"], "trace_reaches_goal", [0, 1, 2, 3]),
        ([f"new {GOAL}", "solution rRR"], "trace_answer_short", []),
        (["solution none"], "trace_gave_up", []),
        (["solution l"], "trace_answer_illegal", []),
    ],
)
def test_only_a_replayed_solution_is_claimed(ending, code, path):
    view = timeline(*(f"expand {at}" for at in (START, RIGHT, FAR)), *ending)
    result = view.result()
    assert (result.code, result.optimal, result.lower_bound) == (code, False, None)
    assert view.solution_path() == path
    assert view.best_solution() == ("rRRurD" if path else None)
    if path:
        assert view.snapshot().node.boxes == [3 * 7 + 5]


def test_a_goal_that_no_pushes_lead_to_is_no_solution():
    view = timeline(f"expand {START}", f"expand {GOAL}")
    assert (view.status, view.inspect(1)) == ("limit", None)


def test_moves_as_cost_count_the_walk():
    view = timeline("cost moves", f"expand {START}", f"expand {DOWN}", step=2)
    assert (view.settings.cost, view.snapshot().node.g) == ("moves", 4)


def test_a_growing_trace_waits_for_more():
    trace = Trace()
    trace.feed(f"{LEVEL}expand {START}\nexpand 3,4".encode())
    view = RecordedTimeline(trace)
    assert (view.run(), view.step, view.waiting) == ("searching", 1, True)
    assert not view.run_until("next-pruning", seconds=1)
    trace.feed(b" 3,5\n")
    assert (view.waiting, children(view)) == (False, [("right", "new")])
    trace.close()
    assert (view.run(1), view.run(1), view.step) == ("searching", "limit", 2)
    view.rewind()
    assert (view.status, view.snapshot().node.id) == ("searching", 0)
