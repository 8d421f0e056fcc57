import time

import pytest
from support.oracle import level_of

from sokoscope.solver.errors import LevelError, SettingsError
from sokoscope.solver.search.search import Search
from sokoscope.solver.search.settings import Settings

ROOM = level_of("########|#   #  #|# $  $ #|#@ ## .#|# $  ..#|#   #  #|########")
HALL = level_of(
    "############|#@         #|# $ $ $ $  #|#          #|# $ $ $ $  #|#          #|"
    "####### ####|#....      #|#....      #|############"
)


def finish(level, **settings):
    search = Search(level, Settings(**settings))
    search.run()
    return search.result()


@pytest.mark.parametrize(
    ("rows", "pushes", "moves"),
    [
        ("####|#@*#|####", 0, 0),
        ("#######|#+$   #|#     #|#######", 1, 5),
        ("#######|#*#.$@#|#######", 1, 1),  # a walled-off box on its goal is decoration
        ("#####|#*#@#|#####", 0, 0),
        ("@$ .", 2, 2),  # off the board is wall
        ("#######|#     #|#  ** #|# @$.*#|#  ** #|#######", 1, 1),
        ("#" * 128 + "|#@$" + " " * 123 + ".#|" + "#" * 128, 124, 124),
    ],
)
def test_edge_cases(rows, pushes, moves):
    assert finish(level_of(rows), algorithm="astar").solution.pushes == pushes
    assert finish(level_of(rows), algorithm="astar", cost="moves").solution.moves == moves


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("########|#@$.#$ #|#  .####|#####", "box at row 2, column 6 is walled off"),
        ("########|#@$.#. #|# $ ####|#####", "goal at row 2, column 6 is walled off"),
        ("#####|#$ .#|# @ #|#####", "dead at row 2, column 2"),
        ("########|#@ $ $..#|#########", "every position"),
    ],
)
def test_an_unsolvable_level_says_why(rows, cause):
    result = finish(level_of(rows), algorithm="astar", prune="corner")
    assert (result.status, result.lower_bound) == ("unsolvable", None)
    assert cause in result.message


@pytest.mark.parametrize(
    ("rule", "rows", "culprits"),
    [
        ("corner", "######|# $@.#|#    #|######", {(1, 1), (0, 1), (1, 0)}),
        ("dead-square", "#######|#     #|#  $ .#|#  @  #|#######", {(1, 3)}),
        ("wall-pair", "#######|#. $ .#|#   $ #|#   @ #|#######", {(1, 3), (1, 4), (0, 3), (0, 4)}),
        (
            "square",
            "########|#      #|#  $ $@#|#  ##  #|#   .. #|########",
            {(2, 3), (2, 4), (3, 3), (3, 4)},
        ),
        ("matching", "#######|#.$   #|#   $ #|#  .@ #|#######", {(1, 2), (1, 4)}),
    ],
)
def test_a_rule_names_its_culprits(rule, rows, culprits):
    level = level_of(rows)
    snapshot = next(iter(Search(level, Settings(algorithm="bfs", prune=rule))))
    named = [{divmod(at, level.width) for at in s.culprits} for s in snapshot.successors]
    assert culprits in named


def test_successors_come_box_by_box_then_up_down_left_right():
    level = level_of("#######|#     #|# $ $ #|#@ .. #|#######")
    first = next(iter(Search(level, Settings(algorithm="bfs", prune="none"))))
    order = [(successor.source, successor.direction) for successor in first.successors]
    assert order == [(box, way) for box in (16, 18) for way in ("up", "down", "left", "right")]


def test_budgets_do_not_change_the_search():
    whole = finish(ROOM, algorithm="idastar")
    search = Search(ROOM, Settings(algorithm="idastar"))
    while search.run(7) == "searching":
        assert search.step % 7 == 0
    assert (search.result().solution, search.step) == (whole.solution, whole.expanded)


def test_the_goal_is_found_within_a_node_limit_that_just_suffices():
    needed = finish(ROOM, algorithm="astar").expanded
    assert finish(ROOM, algorithm="astar", node_limit=needed).status == "solved"
    short = finish(ROOM, algorithm="astar", node_limit=needed - 1)
    assert (short.status, short.expanded) == ("limit", needed - 1)
    assert "node limit" in short.message


@pytest.mark.parametrize("algorithm", ["bfs", "ucs"])
def test_the_memory_limit_holds(algorithm):
    search = Search(HALL, Settings(algorithm=algorithm, prune="none", memory_limit=4))
    assert search.run() == "limit"
    assert "memory limit of 4 MB" in search.result().message
    assert 2 * 2**20 < search.memory <= 4 * 2**20


@pytest.mark.parametrize("limit", [{"memory_limit": 0.001}, {"time_limit": 1e-9}])
def test_a_limit_met_before_the_first_step_still_shows_the_start(limit):
    search = Search(HALL, Settings(algorithm="astar", **limit))
    assert search.run() == "limit"
    assert len(search.snapshot().node.boxes) == 8


def test_time_spent_paused_does_not_count(monkeypatch):
    search = Search(ROOM, Settings(algorithm="astar", time_limit=600))
    search.run(1)
    monkeypatch.setattr(
        "sokoscope.solver.search.search.perf_counter", lambda: time.perf_counter() + 900
    )
    assert search.run() == "solved"


def test_depth_first_tree_search_stores_only_its_path_and_their_siblings():
    search = Search(HALL, Settings(algorithm="iddfs", search="tree", prune="none"))
    search.run(20_000)
    snapshot = search.snapshot()
    assert snapshot.counters.stored <= 32 * snapshot.threshold + 1


def test_counting_moves_adjusts_the_state_model():
    assert Search(ROOM, Settings(algorithm="astar", cost="moves")).settings.state == "exact"
    assert Search(ROOM, Settings(algorithm="bfs", cost="moves")).settings.state == "steps"


def test_bad_input_is_refused():
    with pytest.raises(LevelError, match=r"second player \(row 1, column 4\)"):
        Search(level_of("@$.@"))
    for bad in ({"algorithm": "x"}, {"prune": "corner,"}, {"weight": 0}, {"time_limit": -1}):
        with pytest.raises(SettingsError):
            Settings(**bad)
