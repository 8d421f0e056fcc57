"""The referee finds each planted mistake at its step, and never accuses a sound search."""

from functools import cache

import pytest
from support import planners as p
from support.oracle import Oracle, level_of, random_level, solved_by_brute_force

from sokoscope.solver.referee.cases import MOST_OCCURRENCES
from sokoscope.solver.referee.traces import referee
from sokoscope.solver.slices import finish
from sokoscope.solver.traces.trace import Trace, read_trace

SEEDS = [seed for seed in range(24) if "$" in str(random_level(seed))]
ONLY_EXPAND = ("expand", "solution")
NO_NEW = ("expand", "duplicate", "pruned", "solution")
NO_RESTART = ("expand", "new", "duplicate", "pruned", "solution")
SYMMETRIC = "#######|#     #|# $ $ #|#  @  #|#.   .#|#######"
TUNNEL = "##########|#  ####  #|#@$     .#|# $####  #|# .#######|####"
CORRAL = "########|#   #  #|#@$ $ .#|#  .#  #|########"
OTHER_SIDE = "#######|###   #|#.@$  #|###   #|#######"
CORRIDOR = "level [6#|#@$-.#|6#]\n"


def judged(text, seconds=60):
    return finish(referee(read_trace(text), seconds=seconds))


def failures(report):
    return {finding.kind: finding for finding in report.findings if finding.fails}


def kinds(report):
    return {finding.kind: finding.step for finding in report.findings}


@cache
def drawn(text):
    level = level_of(text)
    return level, Oracle(level)


def mixed(mistake, planner):
    return type("Mistaken", (mistake, planner), {})


SOUND = [
    (p.Planner, {}),
    (p.Planner, {"words": ONLY_EXPAND}),
    (p.Planner, {"words": ("expand",)}),
    (p.Planner, {"words": NO_NEW}),
    (p.Planner, {"words": ("expand", "new", "solution"), "tests_goal_early": True}),
    (p.AStar, {"weight": 3}),
    (p.TreeSearch, {}),
    (p.ExactSquares, {"words": NO_NEW}),
    (p.SingleSteps, {}),
    (p.SingleSteps, {"cost": "moves", "words": ONLY_EXPAND}),
    (p.CountsMoves, {}),
    (p.CountsMovesFromAnySquare, {}),
    (p.LazyDuplicates, {}),
    (p.PrunesWhatItSaw, {}),
    (p.PrunesWhatItSaw, {"why": "dead or visited"}),
    (p.DearPushes, {}),
    (p.ExpandsPartly, {}),
    (p.TunnelMacros, {}),
    (p.Recursive, {}),
    (p.Recursive, {"words": ("expand", "new", "solution")}),
    (p.DepthLimited, {}),
    (p.DepthLimited, {"over_bound": "nothing"}),
    (p.IdaStar, {}),
    (p.IdaStar, {"numbers": True}),
    (p.IdaStar, {"label": "bound", "why": "corner"}),
    (p.IdaStar, {"over_bound": "new"}),
    (p.IdaStar, {"over_bound": "nothing"}),
    (p.IdaStar, {"words": NO_RESTART}),
    (p.IdaStar, {"words": NO_NEW}),
]


@pytest.mark.parametrize(("planner", "changes"), SOUND)
def test_a_sound_search_is_never_accused(planner, changes):
    for seed in (seed for seed in SEEDS if seed % 2 == 0):
        report = judged(planner(*solved_by_brute_force(seed), **changes).text)
        assert (failures(report), report.undecided) == ({}, 0), seed


@pytest.mark.parametrize(
    ("planner", "level", "remark"),
    [
        (p.SymmetricKey, SYMMETRIC, "a symmetry"),
        (p.TunnelMacros, TUNNEL, "several pushes"),
        (p.PiCorrals, CORRAL, "a corral"),
    ],
)
def test_a_sound_trick_is_only_remarked_on(planner, level, remark):
    report = judged(planner(*drawn(level)).text)
    assert report.findings == []
    assert remark in " ".join(report.remarks)


@pytest.mark.parametrize(
    ("planner", "seed", "side"),
    [(p.TunnelMacros, 191, (3, 5)), (p.CountsMovesFromAnySquare, 190, (4, 5))],
)
def test_a_trick_that_leaves_little_sign_is_not_accused(planner, seed, side):
    level = random_level(seed, side=side)
    assert judged(planner(level, Oracle(level)).text).passed


def test_a_bound_shows_by_what_it_lets_through_on_a_dead_square():
    search = mixed(p.SingleSteps, p.IdaStar)(*solved_by_brute_force(4), cost="moves")
    assert judged(search.text).passed


def test_g_of_a_successor_shows_that_moves_are_counted():
    text = p.CountsMoves(*solved_by_brute_force(10)).text
    assert judged(text.replace("cost moves\n", "")).passed


@pytest.mark.parametrize("cost", ["moves", "pushes"])
def test_a_lean_and_minimal_search_by_single_steps_gets_no_advice(cost):
    for seed in SEEDS:
        search = p.SingleSteps(*solved_by_brute_force(seed), cost=cost, words=ONLY_EXPAND, weight=0)
        if search.step < p.MOST_STEPS:
            assert judged(search.text.replace("cost moves\n", "")).findings == [], seed


def test_a_search_by_single_steps_needs_the_square_in_its_key():
    search = p.SingleSteps(*drawn(SYMMETRIC), key=lambda state: state[0])
    finding = failures(judged(search.text))["false-duplicate"]
    assert (finding.step, finding.code) == (1, "duplicate_after_walk")


def test_an_answer_that_cannot_be_read_is_not_called_wrong():
    trace = read_trace(f"{CORRIDOR}expand 2,2 2,3\nSolution:\nthe first box goes twice\n")
    assert finish(referee(trace)).passed
    assert [warning.values["line"] for warning in trace.warnings] == [3]
    assert "wrong-solution" in failures(judged(f"{CORRIDOR}expand 2,2 2,3\nsolution\n"))


def test_a_mirror_image_that_is_pruned_too_is_no_excuse():
    search = mixed(p.FearsWalls, p.Planner)(*solved_by_brute_force(24))
    assert kinds(judged(search.text))["prunes-solvable"] == search.slips[0]


@pytest.mark.parametrize(
    ("planner", "changes"),
    [(p.Planner, {"words": ONLY_EXPAND}), (p.Recursive, {}), (p.IdaStar, {"label": "bound"})],
)
def test_a_sound_search_may_be_cut_off_anywhere(planner, changes):
    text = planner(*drawn(OTHER_SIDE), **changes).text
    for end in range(text.index("expand") + 15, len(text)):
        if " why=bound" not in text[end - 10 : end + 10] or text[end - 1] == "\n":
            assert judged(text[:end]).passed, text[:end]


@pytest.mark.parametrize(
    ("kind", "mistake", "planner", "changes"),
    [
        ("false-duplicate", p.ForgetsThePlayer, p.Planner, {}),
        ("false-duplicate", p.ForgetsThePlayer, p.AStar, {}),
        ("prunes-solvable", p.FearsWalls, p.Planner, {}),
        ("prunes-solvable", p.FearsWalls, p.AStar, {"why": "wall"}),
        ("missed-push", p.NeverPushesUp, p.Planner, {}),
        ("overestimates", p.DoublesH, p.AStar, {}),
        ("overestimates", p.DoublesH, p.AStar, {"words": ONLY_EXPAND}),
        ("overestimates", p.DoublesH, p.CountsMoves, {}),
    ],
)
def test_a_planted_mistake_is_found_at_its_step(kind, mistake, planner, changes):
    planted = 0
    for seed in SEEDS:
        search = mixed(mistake, planner)(*solved_by_brute_force(seed), **changes)
        found = failures(judged(search.text))
        if search.slips and search.slips[0] < search.step:
            planted += 1
            assert found[kind].step == search.slips[0], seed
            assert {one.step for one in found[kind].occurrences} <= {*search.slips}
            assert found[kind].pictures
    assert planted >= 3


@pytest.mark.parametrize(
    ("kind", "mistake", "planner", "changes"),
    [
        ("false-duplicate", p.ForgetsThePlayer, p.Recursive, {}),
        ("prunes-solvable", p.FearsWalls, p.IdaStar, {"why": "wall"}),
        ("prunes-solvable", p.FearsWalls, p.IdaStar, {"label": "over", "why": "mine"}),
        ("illegal", p.WalksThroughBoxes, p.Planner, {}),
    ],
)
def test_it_is_found_wherever_the_oracle_finds_it(kind, mistake, planner, changes):
    planted = 0
    for seed in SEEDS:
        search = mixed(mistake, planner)(*solved_by_brute_force(seed), **changes)
        if search.slips:
            planted += 1
            assert failures(judged(search.text))[kind].step <= search.slips[0], seed
    assert planted >= 3


def test_a_false_duplicate_is_shown_beside_the_position_it_was_taken_for():
    search = mixed(p.ForgetsThePlayer, p.Planner)(*drawn(OTHER_SIDE))
    finding = failures(judged(search.text))["false-duplicate"]
    assert finding.message.startswith(
        "Step 2 calls this a duplicate of step 1, but the player is on the other side of the box."
    )
    shown = [(picture.step, picture.rows[2]) for picture in finding.pictures]
    assert shown == [(2, "#. $@ #"), (1, "#.@$  #")]


def test_expand_lines_alone_show_a_wrong_key():
    text = mixed(p.ForgetsThePlayer, p.Planner)(*drawn(OTHER_SIDE), words=ONLY_EXPAND).text
    found = failures(judged(text))
    assert found.keys() == {"false-duplicate", "wrong-solution"}
    assert [picture.step for picture in found["false-duplicate"].pictures] == [2, 1]
    # Without its answer, it might be a sound search that was stopped.
    unsure = judged(text.removesuffix("solution none\n"))
    assert (unsure.passed, kinds(unsure)) == (True, {"false-duplicate": 2})


def test_expand_lines_alone_show_an_unsafe_prune():
    lost = 0
    for seed in SEEDS:
        level, oracle = solved_by_brute_force(seed)
        search = mixed(p.FearsWalls, p.Planner)(level, oracle, words=ONLY_EXPAND)
        if search.moves is None and oracle.fewest():
            lost += 1
            assert failures(judged(search.text))["prunes-solvable"].step in search.slips
    assert lost


def test_waste_is_counted_and_does_not_fail():
    level, oracle = drawn(SYMMETRIC)
    search = p.TreeSearch(level, oracle, words=ONLY_EXPAND, weight=0)
    states = [line.state for line in read_trace(search.text) if line.kind == "expand"]
    report = judged(search.text)
    (finding,) = report.findings
    assert (finding.kind, report.passed) == ("expanded-twice", True)
    assert finding.step == next(n for n, state in enumerate(states, 1) if state in states[: n - 1])
    assert f"save {finding.failures} of the {search.step} steps" in finding.message
    assert MOST_OCCURRENCES / 2 <= len(finding.occurrences) <= MOST_OCCURRENCES
    assert finding.occurrences[-1].step > 0.8 * search.step


def test_an_answer_is_called_long_just_when_it_is():
    verdicts = set()
    for seed in SEEDS:
        level, oracle = solved_by_brute_force(seed)
        if (search := p.Recursive(level, oracle)).moves:
            verdicts.add(long := search.g(search.moves) > oracle.fewest())
            assert kinds(judged(search.text)).get("not-minimal") == (search.step if long else None)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("lines", "kind", "words"),
    [
        ("solution R", "wrong-solution", "leave 1 box off goal"),
        ("solution RRR", "wrong-solution", "move 3"),
        ("solution none", "wrong-solution", "there is one of 2 pushes"),
        ("pruned 2,3 2,4", "prunes-solvable", "solved in 1 push"),
        ("new 2,3 2,4 h=1.5", "overestimates", "h = 1.5"),
        ("duplicate 2,3 2,4", "false-duplicate", "no earlier position has these boxes"),
        ("new 2,3 1,3", "illegal", "row 1, column 3"),
        ("new 2,3 2,3", "illegal", "two things"),
        ("new 2,2 2,3 2,4", "illegal", "2 boxes"),
        ("new 2,5 2,4", "illegal", "no legal push"),
    ],
)
def test_one_wrong_line(lines, kind, words):
    finding = failures(judged(f"{CORRIDOR}expand 2,2 2,3\n{lines}\n"))[kind]
    assert (finding.step, finding.failures) == (1, 1)
    assert words in finding.message


def test_a_trace_may_grow_while_it_is_refereed():
    text = p.TreeSearch(*drawn(SYMMETRIC), weight=0).text.encode()
    trace, half = Trace(), len(text) // 2
    trace.feed(text[:half])
    steps, work = trace.steps, referee(trace)
    next(work)
    trace.feed(text[half:])
    trace.close()
    report = finish(work)
    assert (report.expanded, report.passed) == (steps, True)


def test_what_there_was_no_time_for_is_counted():
    search = p.TreeSearch(*drawn(SYMMETRIC), weight=0)
    report = judged(search.text, seconds=0)
    assert report.passed
    assert report.undecided > 0
    assert report.cleared == []
    assert f"of {search.step} steps" in report.notes[0]


def test_a_pruned_goal_is_called_a_goal():
    report = judged("level [5#|#@$.#|5#]\nexpand 2,2 2,3\npruned 2,3 2,4\nsolution none\n")
    assert "pruned_goal" in [one.code for one in report.findings if one.failures]
