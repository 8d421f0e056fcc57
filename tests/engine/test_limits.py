"""A search's memory goes when the search does, and no long stretch of work is deaf to the clock."""

import gc
import math
from pathlib import Path

import pytest
from support.commands import PAIR, VAST

from sokoscope.solver import Search, Settings, load, loads, solve
from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import NONE, OutOfTimeError
from sokoscope.solver.engine.context import Context
from sokoscope.solver.engine.deadline import Deadline
from sokoscope.solver.engine.deadlocks.corral import Corral
from sokoscope.solver.engine.distances import GoalDistances
from sokoscope.solver.engine.fess.objective import Objective
from sokoscope.solver.engine.fess.objectives.plan import Plan
from sokoscope.solver.engine.fess.objectives.unpacking import Unpacking
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.search.inspect.watched import WatchedSearch
from sokoscope.solver.search.registry import ALGORITHMS
from sokoscope.solver.search.strong.tables import SharedTables
from sokoscope.solver.tools.optimizing import Optimizer

LEVEL = loads(VAST)[0]
LADDER = load(Path(__file__).parents[2] / "levels" / "ladder.sok")
DEPOT = next(level for level in LADDER if level.title == "The depot")


def boards():
    """Every arena is held through a board."""
    return sum(type(thing) is Board for thing in gc.get_objects())


@pytest.fixture
def no_board_is_left():
    """Call it to check, with the collector off, that what the test dropped has been freed."""
    gc.disable()
    gc.freeze()  # hides all older objects, so that counting is quick
    yield lambda: boards() == 0
    gc.unfreeze()
    gc.enable()


def test_a_board_that_is_kept_is_noticed(no_board_is_left):
    search = Search(LEVEL)
    assert not no_board_is_left()
    del search
    assert no_board_is_left()


@pytest.mark.parametrize("kind", [Search, WatchedSearch])
def test_a_search_is_freed_however_it_ends(kind, no_board_is_left):
    endings = [{"node_limit": 40}, {"memory_limit": 0.3, "node_limit": 200}, {"time_limit": 1e-9}]
    for algorithm in ALGORITHMS:
        for limits in [*endings, {"cost": "moves", "node_limit": 5}]:
            search = kind(LEVEL, Settings(algorithm=algorithm, **limits))
            search.run(5)
            search.snapshot()
            if kind is WatchedSearch:
                search.rewind()
                search.inspect(0)
            search.run()
            del search
        assert solve(loads(PAIR)[0], algorithm=algorithm, node_limit=500).expanded
        assert no_board_is_left(), algorithm


def test_a_search_is_freed_in_the_middle_of_shortening(no_board_is_left):
    search = Search(DEPOT, Settings(algorithm="auto", cost="moves"))
    while search.run(50) == "searching" and search.snapshot().insight.method != "shorten":
        pass
    assert search.status == "searching"
    del search
    assert no_board_is_left()


def test_an_optimizer_is_freed_before_it_has_finished(no_board_is_left):
    optimizer = Optimizer(solve(LEVEL, algorithm="fess").solution, Settings())
    for _ in range(10):
        assert not optimizer.run(seconds=0)
    del optimizer
    assert no_board_is_left()


STAGES = {
    "unpacking": lambda kit: Unpacking(kit.pulls, kit.rooms, kit.distances, 6, True),
    "plan": lambda kit: Plan(kit.lone, [(NONE, goal) for goal in kit.board.goal_list()], 0),
    "roots": lambda kit: kit.start(Objective(kit.pushes, (), (), (), frozenset())),
}


@pytest.mark.parametrize("stage", STAGES)
def test_setting_up_looks_at_the_clock_though_it_counts_little_work(stage):
    """With thousands of boxes, each of these takes long."""
    deadline = Deadline(math.inf)
    kit = SharedTables(Board(loads(PAIR)[0], Arena(), deadline), frozenset())
    assert all([kit.pulls, kit.pushes, kit.rooms, kit.distances])
    deadline.at = 0
    with pytest.raises(OutOfTimeError):
        STAGES[stage](kit)


def test_a_fence_that_gives_way_at_once_looks_at_the_clock():
    level = loads("#####\n#  ##\n#@$.#\n#  ##\n#  ##\n#####")[0]
    board = Board(level, Arena(), Deadline(math.inf))
    position = WorkingPosition(board)
    position.arrange(board.start_boxes, board.start_player)
    rule = Corral(Context(position))
    GoalDistances(board)  # so that the next look by counted work is far off
    board.deadline.at = 0
    with pytest.raises(OutOfTimeError):
        rule.fires(board.start_boxes[0])
