"""Breakpoints and "why not?", against a search's own snapshots and against brute force."""

import random
from collections import Counter

import pytest
from support.oracle import level_of, solved_by_brute_force
from support.plugins import write_plugin
from support.sockets import HUGE

from sokoscope.solver import Search, Settings
from sokoscope.solver.plugins.timeline import PluginTimeline
from sokoscope.solver.search.inspect import why_not as asking
from sokoscope.solver.search.inspect.debugging.breakpoint import Breakpoint, BreakpointError
from sokoscope.solver.search.inspect.watched import WatchedSearch
from sokoscope.solver.slices import finish
from sokoscope.solver.traces.recording import write_trace
from sokoscope.solver.traces.timeline import RecordedTimeline
from sokoscope.solver.traces.trace import Trace, read_trace


def erratic(position):
    """It is far from consistent, so A* reopens states."""
    return sum(7 * row + 3 * column for row, column in position.boxes) % 9


SEARCHES = [
    {"algorithm": "bfs", "prune": "corner"},
    {"algorithm": "astar"},
    {"algorithm": "astar", "cost": "moves", "heuristic": "manhattan", "prune": "dead-square"},
    {"algorithm": "astar", "heuristic": erratic, "prune": "none"},
    {"algorithm": "idastar", "search": "tree", "heuristic": "manhattan"},
    {"algorithm": "iddfs"},
    {"algorithm": "dfs", "depth_limit": 4, "prune": "none"},
    {"algorithm": "bfs", "state": "steps", "prune": "dead-square"},
    {"algorithm": "bfs", "state": "boxes", "prune": "none"},
    {"algorithm": "bfs", "goal_test": "generated", "prune": "none"},
    {"algorithm": "beam", "beam_width": 2, "prune": "corner"},
    {"algorithm": "hill-climbing", "restarts": 3},
]
SEEDS = range(9)
CORRIDOR = level_of("#######|#     #|#@$  .#|#######")


def searches():
    """(oracle, settings, the snapshots of all expansions, a timeline), live and as a trace."""
    for seed in SEEDS:
        level, oracle = solved_by_brute_force(seed)
        for changes in SEARCHES:
            settings, parts = Settings(node_limit=60, **changes), []
            steps = [shot for shot in Search(level, settings) if shot.status == "searching"]
            yield oracle, settings, steps, WatchedSearch(level, settings)
            if steps:
                write_trace(Search(level, settings), parts.append)
                yield oracle, settings, steps, RecordedTimeline(read_trace("".join(parts), level))


def text_of(oracle, state):
    boxes, player = state
    inside = oracle.region((frozenset(), oracle.start[1]))
    squares = [row * oracle.width + column for row, column in (player, *(boxes & inside))]
    return " ".join(map(str, ["position", *squares]))


def hits(timeline, text):
    timeline.rewind()
    found, breakpoint = [], Breakpoint.read(text, timeline.level)
    while (node := finish(timeline.run_to(breakpoint))) is not None:
        found.append((timeline.step, node))
    assert timeline.status != "searching"
    return found


def firsts(steps, test):
    found = ((shot.step, [s.id for s in shot.successors if test(shot, s)]) for shot in steps)
    return [(step, ids[0]) for step, ids in found if ids]


def expected_hits(oracle, settings, steps, choose):
    shot = choose([shot for shot in steps if shot.successors])
    one = choose(shot.successors)
    boxes, _ = state = oracle.state_of(shot.node, one)
    same = {(boxes, player) for player in oracle.region(state)}
    expanded_at = {shot.node.id: shot.step for shot in steps}
    rule, f, depth = choose(settings.rules or ["corner"]), shot.node.f or 0, shot.node.depth
    return {
        f"box {one.target}": firsts(steps, lambda _, s: s.pushed and s.target == one.target),
        "rule ": firsts(steps, lambda _, s: s.verdict == "pruned"),
        f"rule {rule}": firsts(steps, lambda _, s: s.rule == rule),
        f"f {f}": [(s.step, s.node.id) for s in steps if s.node.f is None or s.node.f > f],
        f"depth {depth}": [(s.step, s.node.id) for s in steps if s.node.depth > depth],
        "reopened": firsts(
            steps,
            lambda at, s: s.verdict == "cheaper" and expanded_at.get(s.twin, at.step) < at.step,
        ),
        text_of(oracle, state): firsts(steps, lambda at, s: oracle.state_of(at.node, s) in same),
    }


def test_a_run_stops_at_every_step_that_meets_the_breakpoint_and_no_other():
    choose, met = random.Random(0).choice, Counter()
    for oracle, settings, steps, timeline in searches():
        if not any(shot.successors for shot in steps):
            continue
        for text, expected in expected_hits(oracle, settings, steps, choose).items():
            assert hits(timeline, text) == expected, (text, settings, timeline)
            met[text.split()[0], timeline.offer().recorded] += len(expected)
    assert len(+met) == 12


def pushes_to(oracle, state):
    """The fewest, from each state that play can reach, to anywhere in this one's region."""
    ends = [(state[0], player) for player in oracle.region(state)]
    layer, found, distance = [end for end in ends if end in oracle.arrivals], {}, 0
    while layer:
        further = []
        for here in layer:
            if here not in found:
                found[here] = distance
                for before, pushed in oracle.arrivals[here]:
                    (further if pushed else layer).append(before)
        layer, distance = further, distance + 1
    return found


def check_answer(oracle, steps, timeline, state, nearest=True):
    """Return the answer's kind."""
    breakpoint = Breakpoint.read(text_of(oracle, state), timeline.level)
    answer, distances = finish(asking.why_not(timeline, breakpoint)), pushes_to(oracle, state)
    assert answer.unreachable == (not distances) or not (nearest or answer.unreachable)
    if not (sighting := answer.sighting):
        assert not (distances and nearest)
        return "unreachable"
    steps = steps[: timeline.step]
    made = {s.id: (shot, s) for shot in steps for s in shot.successors}
    states = {oracle.start, *(oracle.state_of(shot.node, s) for shot, s in made.values())}
    if nearest:
        assert len(sighting.pushes) == min(distances[at] for at in states if at in distances)
    here = oracle.state_of(sighting.node)
    shot, successor = made.get(sighting.node.id, (None, None))
    ancestor = oracle.state_of(shot.node, successor) if shot else oracle.start
    assert here[0] == ancestor[0]
    assert here[1] in oracle.region(ancestor)
    assert not shot or sighting.step == shot.step
    for push in sighting.pushes:
        source, target = (divmod(square, oracle.width) for square in push)
        after = here[0] ^ {source, target}, source
        assert any((after, True) in oracle.steps((here[0], at)) for at in oracle.region(here))
        here = after
    assert here[0] == state[0]
    assert here[1] in oracle.region(state)
    if not sighting.pushes:
        return "generated"
    check_fate(oracle, steps, timeline, sighting, successor)
    return sighting.fate


def check_fate(oracle, steps, timeline, sighting, successor):
    node, settings = sighting.node, timeline.settings
    expanded = {shot.node.id: shot for shot in steps}
    assert (node.id in expanded) == (sighting.fate == "expanded") or sighting.fate == "merged"
    match sighting.fate:
        case "waiting":
            assert node.id in [waiting.id for waiting in timeline.frontier(10_000)]
        case "goal":
            assert (timeline.status, timeline.snapshot().node.id) == ("solved", node.id)
        case "pruned" if successor:
            assert (successor.verdict, successor.rule) == ("pruned", sighting.rule)
        case "pruned":
            assert (timeline.step, oracle.fewest()) == (0, None)
        case "expanded":
            assert expanded[node.id].early_goal is not None
        case "merged":
            assert successor.verdict == "duplicate"
            assert timeline.offer().recorded or settings.state == "boxes"
        case "left-out":
            over = sighting.threshold is not None and (node.f or 10**6) >= sighting.threshold
            dropped = any(node.id in shot.dropped for shot in steps)
            assert over or dropped or node.depth == settings.depth_limit


def questions(choose):
    for oracle, _, steps, timeline in searches():
        states = sorted(oracle.arrivals, key=lambda state: (sorted(state[0]), state[1]))
        inside = sorted(oracle.region((frozenset(), oracle.start[1])))
        for more in (choose(range(len(steps) + 1)), None):
            timeline.run(more)
            player, *boxes = random.Random(choose(range(1000))).sample(
                inside, len(oracle.start[0].intersection(inside)) + 1
            )
            anyhow = oracle.start[0].difference(inside).union(boxes), player
            for state in (choose(states), choose(states), choose(states), anyhow):
                yield oracle, steps, timeline, state


def test_why_not_names_the_nearest_ancestor_and_its_true_fate():
    kinds = Counter(check_answer(*question) for question in questions(random.Random(0).choice))
    fates = {"waiting", "goal", "left-out", "pruned", "expanded", "merged"}
    assert set(kinds) == {"generated", "unreachable", *fates}


def test_with_too_many_ancestors_to_list_it_follows_one_way(monkeypatch):
    monkeypatch.setattr(asking, "MOST_ANCESTORS", 0)
    some = (
        question for at, question in enumerate(questions(random.Random(1).choice)) if not at % 13
    )
    kinds = Counter(check_answer(*question, nearest=False) for question in some)
    assert set(kinds) >= {"generated", "unreachable", "waiting", "pruned"}


def test_a_far_position_of_a_large_search_has_a_waiting_ancestor():
    level = level_of(HUGE.replace("\n", "|"))
    search = WatchedSearch(level, Settings(algorithm="bfs"))
    search.run(200)
    boxes = [row * level.width + column for row in (3, 5) for column in (5, 7, 9, 11)]
    text = " ".join(map(str, ["position", level.width + 1, *boxes]))
    sighting = finish(asking.why_not(search, Breakpoint.read(text, level))).sighting
    assert sighting.fate == "waiting"
    assert sighting.node in search.frontier(10**6)
    assert search.step == 200


def test_a_growing_trace_is_stopped_at_a_successor_that_it_tells_of_late():
    trace = Trace(CORRIDOR)
    trace.feed(b"expand 3,2 3,3\nexpand 3,3 3,4\n")
    timeline = RecordedTimeline(trace)
    run = timeline.run_to(Breakpoint.read("box 18", CORRIDOR))
    next(run)
    trace.feed(b"expand 3,4 3,5\nexpand 3,5 3,6\n")
    assert (finish(run), timeline.step) == (2, 2)


def test_a_plugins_search_that_forgets_a_push(tmp_path):
    path = write_plugin(
        tmp_path,
        "def search(problem):",
        "    for _, after in problem.successors(problem.start):",
        "        problem.note(after, verdict='pruned', why='mine')",
    )
    timeline = PluginTimeline(path, CORRIDOR, Settings())
    assert hits(timeline, "rule mine") == [(1, 1)]
    answer = finish(asking.why_not(timeline, Breakpoint.read("position 8 19", CORRIDOR)))
    assert (answer.sighting.rule, answer.sighting.pushes) == ("mine", [(17, 18), (18, 19)])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("nowhere", "malformed_breakpoint"),
        ("f nan", "malformed_breakpoint"),
        ("box x", "malformed_breakpoint"),
        ("box 0", "breakpoint_off_floor"),
        ("box 99999999999999999999", "breakpoint_off_floor"),
        ("position 8 -1", "breakpoint_off_floor"),
        ("position 8 8", "breakpoint_pieces"),
        ("position 8 9 10", "breakpoint_pieces"),
        ("depth 2", "strong_not_debugged"),
    ],
)
def test_what_cannot_be_run_to_is_refused(text, code):
    search = WatchedSearch(CORRIDOR, Settings(algorithm="fess"))
    with pytest.raises(BreakpointError) as refusal:
        search.run_to(Breakpoint.read(text, CORRIDOR))
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("text", "code"), [("rule ", "pruning_not_recorded"), ("reopened", "reopening_not_recorded")]
)
def test_a_trace_of_expansions_does_not_deny_what_it_cannot_show(text, code):
    timeline = RecordedTimeline(read_trace("expand 3,2 3,3\nexpand 3,3 3,4\n", CORRIDOR))
    with pytest.raises(BreakpointError) as refusal:
        timeline.run_to(Breakpoint.read(text, CORRIDOR))
    assert refusal.value.code == code
