"""The plain search that students read is the search that the engine runs."""

import itertools
import re

import pytest
from support.oracle import STEPS, solved_by_brute_force

from sokoscope.solver import Search, Settings
from sokoscope.solver.engine.textbook import loop
from sokoscope.solver.search.textbook import best_first


class Puzzle:
    """Sokoban by pushes, sharing no code with the engine. A state is (boxes, region)."""

    def __init__(self, oracle):
        self.oracle = oracle
        self.expanded = []

    def state(self, boxes, player):
        return boxes, self.oracle.region((boxes, player))

    def is_goal(self, state):
        return state[0] == self.oracle.goals

    def successors(self, state):
        self.expanded.append(state)
        boxes, region = state
        for (row, column), (down, right) in itertools.product(sorted(boxes), STEPS):
            box, target = (row, column), (row + down, column + right)
            if (row - down, column - right) in region and target in self.oracle.floor - boxes:
                yield self.state(boxes ^ {box, target}, box)

    def in_a_corner(self, state):
        floor = self.oracle.floor
        return any(
            not {(r - 1, c), (r + 1, c)} <= floor and not {(r, c - 1), (r, c + 1)} <= floor
            for r, c in state[0] - self.oracle.goals
        )

    def manhattan(self, state):
        goals = self.oracle.goals
        return sum(min(abs(r - y) + abs(c - x) for y, x in goals) for r, c in state[0])


@pytest.mark.parametrize(
    ("algorithm", "ranking"), [("astar", {}), ("weighted-astar", {"f": lambda g, h: g + 5 * h})]
)
def test_it_expands_the_same_nodes_as_the_engine(algorithm, ranking):
    settings = Settings(algorithm=algorithm, heuristic="manhattan", prune="corner", weight=5)
    compared = cheaper = unsolvable = 0
    for level, oracle in map(solved_by_brute_force, range(60)):
        puzzle = Puzzle(oracle)
        start = puzzle.state(*oracle.start)
        if puzzle.in_a_corner(start):
            continue  # the engine says so without searching
        parts = puzzle.is_goal, puzzle.successors, puzzle.in_a_corner, puzzle.manhattan
        goal = best_first.best_first_search(start, *parts, **ranking)
        search = Search(level, settings)
        *steps, last = search
        assert [puzzle.state(*oracle.state_of(step.node)) for step in steps] == puzzle.expanded
        assert (goal and goal.g) == search.result().as_dict()["pushes"]
        compared += len(steps)
        cheaper += last.counters.cheaper
        unsolvable += goal is None
    assert compared > 300
    assert unsolvable
    assert cheaper or algorithm == "astar"


def test_both_open_with_the_same_pseudocode():
    plain, fast = (re.findall(r"^ *(\d\. .*)", one.__doc__, re.M) for one in (best_first, loop))
    assert len(plain) == 9
    assert plain == fast
