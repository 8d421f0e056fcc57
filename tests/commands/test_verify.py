import random
import textwrap
from contextlib import suppress
from pathlib import Path

import pytest
from support.commands import CORRIDOR, NO_GOAL, PAIR, ROOM, SOLVED, STUCK, records, run, titled

from sokoscope.solver import Settings, loads, solve, verify
from sokoscope.solver.errors import MoveError
from sokoscope.solver.formats.solutions.push_list import write_push_list
from sokoscope.solver.model.solution import replay
from sokoscope.solver.tools.verification import Verifier

DETOUR = "RRurrdL"
THREE = titled(One=CORRIDOR, Room=ROOM, Again=CORRIDOR)


def check(board, moves, **settings):
    return verify(loads(board)[0], moves, **settings)


@pytest.mark.parametrize(
    "moves",
    [
        DETOUR,
        DETOUR.lower(),
        "2Ru2\nrdL",
        "1. box at row 4, column 3 right\n2. box at row 4, column 4 right\n"
        "Push the box at row 4, column 5 LEFT.",
    ],
)
def test_each_notation_gives_the_same_answer(moves):
    answer = check(ROOM, moves)
    assert (answer.solved, answer.solution.pushes, answer.solution.moves) == (True, 3, 7)
    assert (answer.minimal, answer.minimum, answer.warnings) == (False, 1, ())
    assert "2 pushes over the minimum of 1" in answer.message


@pytest.mark.parametrize(
    ("board", "moves", "cause"),
    [
        (CORRIDOR, "rrrl", "move 3 (right from row 2, column 4) pushes a box into a wall"),
        (CORRIDOR, "r", "1 push and 1 move, all legal, leave 1 box off goal"),
        (CORRIDOR, "", "leave 1 box off goal"),
        (CORRIDOR, "rx", "'x' is not a move"),
        (CORRIDOR, "9999999999r", "over the limit"),
        (CORRIDOR, "box at row 2, column 4 right", "push 1 (box at row 2, column 4 right) names"),
        (CORRIDOR, "box at row 2, column 3 up", "into a wall"),
        (CORRIDOR, "box at row 2, column 3 left", "cannot reach"),
        (PAIR, "box at row 3, column 3 right", "into another box"),
        (CORRIDOR, "box at row 2, column 3 right\n2. bx at row 2", "cannot be read: line 2"),
        (CORRIDOR, "box at row 2, column 3 right\nLURD: RR", "differ at push 2"),
        (NO_GOAL, "r", "invalid"),
    ],
)
def test_a_wrong_solution_gets_its_first_fault(board, moves, cause):
    answer = check(board, moves)
    assert (answer.solved, answer.minimal) == (False, None)
    assert cause in answer.message


def test_the_push_list_of_any_game_replays_to_the_same_pushes():
    level, chance = loads(PAIR)[0], random.Random(1)
    for _ in range(30):
        game = replay(level, "")
        while game.moves < 80 or not game.pushes:
            with suppress(MoveError):
                game = replay(level, game.lurd + chance.choice("lurd"))
        again = verify(level, "\n".join(write_push_list(game)[:-1])).solution
        assert again.push_list == game.push_list
        assert again.moves <= game.moves


def test_wrong_capitals_only_earn_a_warning():
    answer = check(CORRIDOR, "Rr")
    assert answer.solved
    assert "from move 2" in answer.warnings[0]


@pytest.mark.parametrize(("cost", "prover"), [("pushes", "optimal"), ("moves", "astar")])
def test_the_strongest_proof_for_the_cost_is_used(cost, prover):
    verifier = Verifier(loads(ROOM)[0], [DETOUR], Settings(cost=cost))
    while not verifier.run(seconds=1):
        pass
    assert (verifier.search.settings.algorithm, verifier.results()[0].minimum) == (prover, 1)


def test_a_limit_is_not_taken_for_a_proof():
    level = loads(PAIR)[0]
    long = solve(level, algorithm="dfs", state="steps").solution
    answer = verify(level, long, cost="moves", node_limit=1)
    assert (answer.solved, answer.minimal, answer.minimum) == (True, None, None)
    assert answer.lower_bound <= solve(level, cost="moves").solution.moves
    assert "Not proved minimal" in answer.message


def test_slices_give_the_answer_of_one_run():
    verifier, slices = Verifier(loads(ROOM)[0], [DETOUR], Settings()), 1
    while not verifier.run(seconds=0):
        slices += 1
    assert slices > 1
    assert verifier.results() == [check(ROOM, DETOUR)]


@pytest.mark.parametrize("board", [PAIR, SOLVED])
def test_the_whole_output_of_solve_can_be_pasted(board):
    Path("in.xsb").write_text(f"{board}Title: box at row 1, column 1 up\n")
    printed = run("solve", "in.xsb").stdout
    for pasted in (printed, textwrap.indent(printed, "  ").replace("\n", "\r\n")):
        (answer,) = records("verify", "in.xsb", pasted)
        assert (answer["solved"], answer["minimal"]) == (True, True)


def test_the_output_of_solve_for_a_collection_is_checked_level_by_level():
    Path("in.xsb").write_text(titled(One=CORRIDOR, Stuck=STUCK, Pair=PAIR, Done=SOLVED))
    printed = run("solve", "in.xsb", "-o", "out.sok").stdout
    for source in ("-", "out.sok"):
        answers = records("verify", "in.xsb", source, input=printed)
        assert [a["minimum"] for a in answers] == [2, None, 4, 0]


@pytest.mark.parametrize(
    ("moves", "flags", "pushes"),
    [
        (f"rr\n{DETOUR}\n2R\n", [], [2, 3, 2]),
        (f"r\nr\n\n{DETOUR}\n\n2R\n", [], [2, 3, 2]),
        (f"rr\n{DETOUR}\n2R\n", ["--level", "2"], [3]),
        ("r\nrr\n", ["--level", "2-3"], [1, 2]),
        ("RR\nurr\ndL\n", ["--level", "2"], [3]),
    ],
)
def test_a_file_of_moves_has_a_line_or_paragraph_a_level(moves, flags, pushes):
    Path("moves.lurd").write_text(moves, encoding="utf-16")
    answers = records("verify", "-", "moves.lurd", *flags, input=THREE)
    assert [a["pushes"] for a in answers if a["solved"]] == pushes


def test_stored_solutions_are_checked_one_by_one():
    text = f"{ROOM}\nSolution\n{DETOUR}\n\nSolution\nR\n\nSolution\nl\n\nSavegame\nu\n"
    answers = records("verify", "-", input=text)
    assert [(a["solved"], a["minimal"]) for a in answers] == [
        (True, False),
        (True, True),
        (False, None),
    ]


@pytest.mark.parametrize(
    ("text", "arguments", "code", "said"),
    [
        (ROOM, [DETOUR], 0, "Not minimal"),
        (ROOM, [DETOUR, "--replay-only"], 0, "Not checked"),
        (ROOM, ["ud" * 300], 1, "600 moves, all legal"),
        (NO_GOAL, ["r"], 2, "invalid"),
        (ROOM, [], 2, "FILE stores none"),
        (ROOM, ["gone.lurd"], 2, "cannot read gone.lurd"),
        (THREE, ["rr"], 2, "choose one with --level"),
    ],
)
def test_exit_codes(text, arguments, code, said):
    done = run("verify", "-", *arguments, input=text)
    assert done.exit_code == code
    assert said in done.output
