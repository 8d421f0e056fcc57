"""Beam search and hill climbing: the textbooks' steps, and no claim that they cannot back."""

import random
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest
from support.commands import records, run
from support.oracle import level_of, solved_by_brute_force

from sokoscope.solver import Problem, Search, Settings, SettingsError, load, solve
from sokoscope.solver.model.rules import Game
from sokoscope.solver.referee.traces import referee
from sokoscope.solver.search.inspect.watched import WatchedSearch
from sokoscope.solver.slices import finish
from sokoscope.solver.traces.recording import write_trace
from sokoscope.solver.traces.trace import read_trace

CASES = [solved_by_brute_force(seed) for seed in range(60)]
ROOM = level_of("########|#   #  #|# $  $ #|#@ ## .#|# $  ..#|#   #  #|########")
LEVELS = Path(__file__).parents[2] / "levels"
NARROW = ["beam", "hill-climbing"]


def nearness(position):
    """With fractions, and with ties."""
    pairs = zip(sorted(position.boxes), sorted(position.goals), strict=True)
    return sum(abs(a - c) + abs(b - d) / 2 for (a, b), (c, d) in pairs)


def plain_beam(problem, width):
    beam, seen = [problem.start], {problem.start.key}
    while beam:
        found = {}
        for position in beam:
            if problem.is_goal(position):
                return
            yield position
            for _, after in problem.successors(position):
                if after.key not in seen:
                    found.setdefault(after.key, after)
        beam = sorted(found.values(), key=nearness)[:width]
        seen |= {position.key for position in beam}


def plain_climb(problem):
    position = problem.start
    while not problem.is_goal(position):
        yield position
        best = min((after for _, after in problem.successors(position)), key=nearness, default=None)
        if best is None or nearness(best) >= nearness(position):
            return
        position = best


def expanded_boxes(level, **settings):
    steps = list(Search(level, heuristic=nearness, prune="none", **settings))[:-1]
    width = level.width
    return [[(box // width + 1, box % width + 1) for box in step.node.boxes] for step in steps]


@pytest.mark.parametrize("width", [0, 1, 2, 3, 7])
def test_they_expand_what_the_textbooks_versions_do(width):
    """Width 0 stands for hill climbing."""
    expansions = 0
    for level in [ROOM, *(level for level, _ in CASES[:30])]:
        problem = Problem(level)
        plain = plain_beam(problem, width) if width else plain_climb(problem)
        chosen = {"algorithm": "beam", "beam_width": width} if width else {"algorithm": NARROW[1]}
        ours = expanded_boxes(level, restarts=0, **chosen)
        assert ours == [sorted(position.boxes) for position in plain]
        expansions += len(ours)
    assert expansions > 50


def any_settings(choose, algorithm):
    return Settings(
        algorithm=algorithm,
        beam_width=choose([1, 2, 5, 1000]),
        restarts=choose([0, 1, 8]),
        seed=choose(range(100)),
        search=choose(["graph", "graph", "tree"]),
        cost=choose(["pushes", "moves"]),
        state=choose(["region", "region", "exact", "steps", "boxes"]),
        heuristic=choose(["matching", "manhattan", "zero", "greedy-matching"]),
        prune=choose(["all", "none", "corner"]),
        ties=choose(["low-h", "fifo", "lifo"]),
        goal_test=choose(["expanded", "generated"]),
        depth_limit=choose([0, 0, 4]),
        node_limit=150,
    )


@pytest.mark.parametrize("algorithm", NARROW)
def test_they_never_say_unsolvable_and_claim_only_what_brute_force_confirms(algorithm):
    choose, seen = random.Random(algorithm).choice, set()
    for level, oracle in CASES * 8:
        search = Search(level, any_settings(choose, algorithm))
        search.run()
        result, cost = search.result(), search.settings.cost
        fewest = oracle.fewest(cost)
        assert search.snapshot().status == result.status != "unsolvable"
        assert "No solution exists" not in result.message
        assert (result.lower_bound or 0) <= fewest if fewest is not None else not result.solution
        assert not result.optimal or getattr(result.solution, cost) == fewest
        seen.add((result.solution is not None or result.code, fewest is not None))
    lost = "incomplete_beam" if algorithm == "beam" else "incomplete_climb"
    assert seen >= {(True, True), (lost, True), (lost, False), ("incomplete_start", False)}


@pytest.mark.parametrize("algorithm", NARROW)
def test_every_kept_node_is_expanded_dropped_or_waiting(algorithm):
    choose, drops = random.Random(algorithm).choice, 0
    for level, _ in CASES:
        search = WatchedSearch(level, any_settings(choose, algorithm), depth_limit=0)
        waiting, dropped = {0}, []
        while search.run(1) == "searching":
            now = search.snapshot()
            assert now.node.id in waiting or not (waiting or now.node.depth)
            waiting |= {s.id for s in now.successors if s.verdict == "new"}
            waiting -= {now.node.id, *now.dropped}
            assert {node.id for node in search.frontier(10_000)} == waiting
            most = 2 * search.settings.beam_width if algorithm == "beam" else 1
            assert now.counters.frontier == len(waiting) <= most or now.early_goal
            dropped += [(node, now.successors[-1].id) for node in now.dropped]
        chunks = [search.tree(first, 97) for first in range(0, search.tree(0, 0).available, 97)]
        assert sorted(drop for chunk in chunks for drop in chunk.dropped) == sorted(dropped)
        drops += len(dropped)
    assert drops > 100


def test_a_restart_walks_at_random_and_then_only_descends():
    def steps(seed):
        return list(Search(ROOM, algorithm="hill-climbing", heuristic="misplaced", seed=seed))[:-1]

    taken = steps(1)
    assert taken == steps(1) != steps(2)
    assert [now.climb.restart for now in taken if now.node.depth == 0] == list(range(21))
    assert all(bool(now.climb.restart) <= now.climb.walk <= now.climb.restart for now in taken)
    climbing = [(a, b) for a, b in pairwise(taken) if b.node.depth > b.climb.walk]
    assert climbing
    assert all(after.node.h < before.node.h for before, after in climbing)


@pytest.mark.parametrize("algorithm", NARROW)
def test_the_referee_does_not_fault_their_traces(algorithm):
    for level, _ in CASES[:24]:
        lines = []
        write_trace(Search(level, algorithm=algorithm, beam_width=1, restarts=3), lines.append)
        assert "solution none" not in "".join(lines)
        report = finish(referee(read_trace("".join(lines)), seconds=60))
        assert {finding.kind for finding in report.findings} <= {"not-minimal"}
        assert not any("solution none" in remark for remark in report.remarks)
        if not lines[-1].startswith("solution"):
            trace = read_trace("".join(lines) + "solution none\n")
            assert finish(referee(trace, seconds=60)).passed


@pytest.mark.parametrize("board", ["#####|#$@.#|#####", "#####|#.$@#|#####|# $.#|#####"])
def test_the_commands_give_no_verdict_on_a_dead_start(board):
    text = board.replace("|", "\n")
    for command in ("solve", "compare"):
        for algorithm in NARROW:
            result = run(command, "-", "-i", algorithm, input=text)
            assert result.exit_code == 1
            assert "gave up at once" in result.stdout
            assert "unsolvable" not in result.stdout
    assert solve(level_of(board), algorithm="astar").status == "unsolvable"


def test_compare_takes_lists_of_their_settings():
    rows = records("compare", "-", "-i", "beam", "--beam-width", "1,50", input=str(ROOM))
    assert [row["beam_width"] for row in rows] == [1, 50]
    assert rows[0]["expanded"] < rows[1]["expanded"]
    assert list(rows[0])[-5:] == ["best_pushes", "best_lurd", "beam_width", "restarts", "seed"]
    assert "whole numbers" in run("compare", "-", "--seed", "1,x", input=str(ROOM)).stderr


@pytest.mark.parametrize("bad", [{"beam_width": 0}, {"restarts": 1.5}, {"seed": float("nan")}])
def test_a_bad_number_is_refused(bad):
    with pytest.raises(SettingsError, match="must be a whole number from"):
        Settings(**bad)


def test_the_lessons_local_minimum_is_on_a_best_solution():
    lesson = tomllib.loads((LEVELS / "lessons" / "10-narrow-searches.toml").read_text("utf-8"))
    level = next(one for one in load(LEVELS / "ladder.sok") if one.title == lesson["level"])
    *_, stuck = Search(level, algorithm="hill-climbing", restarts=0)
    kept = [child for child in stuck.successors if child.verdict == "new"]
    assert kept
    assert all(child.h > stuck.node.h for child in kept)
    best = Search(level, algorithm="astar")
    best.run()
    game = Game(level)
    passed = []
    for letter in best.result().solution.lurd:
        game.move(letter)
        passed.append(sorted(row * level.width + column for row, column in game.boxes))
    assert stuck.node.boxes in passed
