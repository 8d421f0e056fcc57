"""Small levels on which a plausible shortcut in the reader, the rules or a search goes wrong."""

import pytest
from support.oracle import Oracle

from sokoscope.solver import Settings, loads
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.search import Search

SOLVABLE = {
    "the player starts on a goal": "######|#    #|# $$ #|#.+  #|######",
    "the player on the last goal is no win": "######|#@.  #|#  $ #|#*   #|######",
    "solved at the start": "#####|#*@*#|#####",
    "boxes and goals in reading order pair badly": "########|#@    .#|# $  $ #|#.     #|########",
    "a goal in a corner": "######|#@   #|#  $ #|#   .#|######",
    "a wall with a goal along it": "######|#@ # #|#$   #|#    #|#.   #|######",
    "a pair frozen on goals": "######|#  @ #|#  $ #|#    #|# *. #|######",
    "a block of four on goals": "######|#### #|# ** #|# .* #|##$###|##@###|######",
    "a dense block on goals": "9#|" + "#7*#|" * 6 + "#4*.$@#|9#",
    "a tunnel that the box crosses first": "##########|#@  ##  .#|# $      #|#   ##   #|##########",
    "floor fenced off by a box": "########|#   # .#|#@  $  #|#   #  #|########",
    "the same boxes, seen from the other side": "#########|#   #   #|#. @$   #|#   #   #|#########",
    "a sealed box on its goal": "#####|#.$@#|#####|##*##|#####",
    "decoration outside, and rows without a wall": "* *|*#####|-#.$@#*|-#####|---*",
    "a gap in the outer wall": "#####|#  .#|@ $ #|#   #|#####",
    "wider than a machine word": "70#|#.65-$@#|70#",
}
UNSOLVABLE = {
    "two boxes in line": "###|#.#|#*#|#$#|#@#|###",
    "a block of four with one off its goal": "######|#@   #|# $* #|# ** #|#   .#|######",
    "a wall with no goal along it": "######|#  @ #|#$ . #|#    #|######",
    "a box that plugs the only passage": "#####|#@ .#|##$##|## ##|#   #|#   #|#####",
    "a sealed box off its goal": "#####|#.$@#|#####|# $.#|#####",
}


def solve(level, algorithm, **settings):
    search = Search(level, Settings(algorithm=algorithm, **settings))
    search.run()
    return search.result()


@pytest.mark.parametrize("trap", SOLVABLE | UNSOLVABLE)
def test_every_algorithm_agrees_with_brute_force(trap):
    [level] = loads((SOLVABLE | UNSOLVABLE)[trap])
    oracle = Oracle(level)
    assert (oracle.fewest() is not None) == (trap in SOLVABLE)
    for name, algorithm in ALGORITHMS.items():
        for cost in ("pushes", "moves"):
            result = solve(level, name, cost=cost)
            right = "solved" if trap in SOLVABLE else "unsolvable"
            allowed = {right} if algorithm.complete else {right, "limit"} - {"unsolvable"}
            assert result.status in allowed, name
            if result.solution and (result.optimal or algorithm.proves == "minimum"):
                assert getattr(result.solution, cost) == oracle.fewest(cost), name


@pytest.mark.parametrize("limit", [{"node_limit": 1}, {"time_limit": 1e-9}], ids=str)
def test_running_out_is_never_called_unsolvable(limit):
    [level] = loads("8#|#@5-#|#-$-$$-#|#6-#|#-2.-.-#|8#")
    assert {solve(level, name, **limit).status for name in ALGORITHMS} == {"limit"}


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("6#|#.$$@#|6#", "more boxes than goals"),
        ("6#|#..$@#|6#", "more goals than boxes"),
        ("4#|#-@#|4#", "no boxes"),
    ],
)
def test_boxes_and_goals_must_match(board, cause):
    [level] = loads(board)
    assert cause in level.error.cause
