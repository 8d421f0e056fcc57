import math
import os
import random
import shutil
import subprocess
import sys

import pytest
from support.oracle import level_of, solved_by_brute_force

from sokoscope import solver
from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import LETTERS, SOLVED, OutOfMemoryError, OutOfTimeError
from sokoscope.solver.engine.deadline import Deadline
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.tracer import Tracer
from sokoscope.solver.model.solution import push_cells, rank, replay
from sokoscope.solver.search.strong.shortening import Shortener

NAMES = {(-1, 0): "u", (1, 0): "d", (0, -1): "l", (0, 1): "r"}


def wandering(seed):
    """A solution that first strays at random among the solvable positions."""
    level, oracle = solved_by_brute_force(seed)
    rng, state, letters, left = random.Random(seed), oracle.start, [], oracle.remaining["moves"]
    while left[state]:
        options = [after for after, _ in oracle.steps(state) if after in left]
        after = rng.choice(options) if len(letters) < 150 else min(options, key=left.get)
        letters.append(NAMES[after[1][0] - state[1][0], after[1][1] - state[1][1]])
        state = after
    return replay(level, "".join(letters))


def shortener_of(solution, cost="pushes"):
    board = Board(solution.level, Arena(), Deadline(math.inf))
    pushes = [
        (board.square(push_cells(push)[0]), LETTERS.index(push.direction[0]))
        for push in solution.push_list
    ]
    return Shortener(board, pushes, cost)


def best_of(shortener, level):
    board = Board(level, Arena(), Deadline(math.inf))
    best = replay(level, Tracer(board).trace([(0, 0, 0), *((0, *p) for p in shortener.pushes())]))
    assert best.solved
    return best


SOLVABLE = [seed for seed in range(90) if seed % 3 != 2]


@pytest.mark.parametrize("cost", ["pushes", "moves"])
def test_every_step_keeps_a_solution_no_worse_and_two_boxes_reach_the_minimum(cost):
    gained = 0
    for seed in SOLVABLE:
        level, oracle = solved_by_brute_force(seed)
        best = given = wandering(seed)
        shortener = shortener_of(given, cost)
        while shortener.status != SOLVED:
            shortener.run(1, 0)
            before, best = best, best_of(shortener, level)
            assert rank(best, cost) <= rank(before, cost), seed
        if len(oracle.goals) == 2:  # the widest vicinity then holds nearly every layout
            assert getattr(best, cost) == oracle.fewest(cost), seed
        gained += best.pushes < given.pushes
    assert gained > 10


def test_the_same_pushes_are_put_in_the_order_that_walks_least():
    level = level_of("#########|#@      #|# $ $ $ #|# . . . #|#########")
    given = replay(level, "rrrrrDullllDurrD")
    shortener = shortener_of(given)
    while not shortener.gains:
        shortener.run(1, 0)
    assert shortener.nodes_expanded == 0
    assert best_of(shortener, level).moves == len("rDurrDurrD")


def hall(rows):
    """Rows of 40 boxes, each two squares above its goal."""
    lines = ["#" * 124, "#@" + " " * 121 + "#"]
    for _ in range(rows):
        lines += ["# " + " $ " * 40 + " #", "# " + "   " * 40 + " #", "# " + " . " * 40 + " #"]
        lines += ["#" + " " * 122 + "#"]
    return level_of("|".join([*lines, "#" * 124]))


def test_steps_stay_short_with_480_boxes():
    level = hall(12)
    a_row = "rrDDuur" * 40 + "r" + "dddd" + "l" * 121
    shortener = shortener_of(replay(level, a_row * 12))
    deadline = shortener.board.deadline
    while deadline.work < 60_000_000:
        before = deadline.work
        shortener.run(1, 0)
        assert deadline.work - before < 10_000_000
    assert best_of(shortener, level).pushes == 960


def test_a_very_long_loop_is_cut_in_short_steps():
    level = level_of("########|#      #|#@$   .#|########")
    there_and_back = "RurrdLulld"
    shortener = shortener_of(replay(level, there_and_back * 20_000 + "RRRR"))
    shortener.run(1, 0)
    assert len(shortener.pushes()) == 40_004
    shortener.run(10**6, 10**8)
    assert best_of(shortener, level).lurd == "RRRR"


@pytest.mark.parametrize("error", [OutOfMemoryError, OutOfTimeError])
def test_a_limit_loses_nothing(error):
    level = hall(1)
    given = replay(level, "rrDDuur" * 40)
    for steps in (0, 1, 5, 20):
        shortener = shortener_of(given)
        board = shortener.board
        shortener.run(steps, 10**12)
        if error is OutOfTimeError:
            board.deadline.at = 0
        else:
            board.arena.limit = 1
        with pytest.raises(error):
            shortener.run(10**9, 10**12)
        assert best_of(shortener, level).moves <= given.moves


def test_interpreted_and_compiled_do_the_same_work(tmp_path):
    compiled_files = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(solver.__path__[0], tmp_path / "sokoscope/solver", ignore=compiled_files)
    given = max(map(wandering, SOLVABLE[:12]), key=lambda one: one.pushes)
    script = f"""
from sokoscope.solver.engine import COMPILED
from sokoscope.solver.model.level import Level
from sokoscope.solver.tools.optimizing import *
board = Board(Level({given.level.rows}), Arena(), Deadline(math.inf))
shortener = Shortener(board, {shortener_of(given).pushes()}, "moves")
shortener.run(10**9, 10**12)
print(COMPILED, shortener.pushes(), shortener.nodes_expanded, board.deadline.work)
"""

    def printed(**environment):
        command = [sys.executable, "-c", script]
        return subprocess.check_output(command, env=os.environ | environment, text=True).split()

    compiled, *from_sources = printed(PYTHONPATH=str(tmp_path))
    assert compiled == "False"
    assert from_sources == printed()[1:]
