from pathlib import Path

import pytest
from support.commands import CORRIDOR, NO_GOAL, PAIR, ROOM, SOLVED, records, run, titled

from sokoscope.solver import load
from sokoscope.solver.tools.optimizing import Optimizer

ROUNDABOUT = "RRurrdLLulldR"


def test_it_prints_a_shorter_solution_that_verify_reads():
    Path("room.xsb").write_text(ROOM)
    printed = run("optimize", "room.xsb", ROUNDABOUT)
    assert printed.exit_code == 0
    assert "1 push, 1 move. Shortened from 5 pushes and 13 moves. No solution" in printed.stdout
    assert records("verify", "room.xsb", "-", input=printed.stdout)[0]["minimal"]


@pytest.mark.parametrize("cost", ["pushes", "moves"])
def test_it_has_the_fields_and_the_minimum_of_solve(cost):
    [poor] = records("solve", "-", "-i", "dfs", input=PAIR)
    [best] = records("solve", "-", "-i", "astar", "--cost", cost, input=PAIR)
    [record] = records("optimize", "-", poor["lurd"], "--cost", cost, input=PAIR)
    assert record.keys() == best.keys()
    assert record["optimal"]
    assert record[cost] == record["lower_bound"] == best[cost]


def test_a_limit_keeps_the_solution_and_claims_no_proof():
    far = "#########\n#       #\n#       #\n#@$    .#\n#       #\n#########\n"
    arguments = ("optimize", "-", "RRRurrdLulldRRR", "--cost", "moves")
    [record] = records(*arguments, "--node-limit", 1, input=far)
    assert (record["status"], record["optimal"], record["lower_bound"]) == ("solved", False, None)
    assert record["pushes"] <= 7
    assert "node limit of 1" in record["message"]


def test_stored_solutions_are_shortened_in_place_and_kept():
    Path("set.sok").write_text(f"{ROOM}\nSolution\n{ROUNDABOUT}\n\n{SOLVED}")
    assert run("optimize", "set.sok", "-o", "set.sok").exit_code == 0
    assert {stored.moves for stored in load("set.sok")[0].solutions} == {ROUNDABOUT, "R"}


def test_a_wrong_solution_or_level_does_not_stop_the_others():
    Path("set.xsb").write_text(titled(a=CORRIDOR, b=ROOM, c=NO_GOAL))
    moves = f"RU\n{ROUNDABOUT}\nR\n"
    wrong, good, invalid = records("optimize", "set.xsb", "-", input=moves)
    assert (wrong["status"], good["lurd"], invalid["status"]) == ("invalid", "R", "invalid")
    assert "move 2" in wrong["message"]
    assert run("optimize", "set.xsb", "-", input=moves).exit_code == 2
    assert run("optimize", "set.xsb", "RU", "--level", 1).exit_code == 1


def test_ctrl_c_prints_and_saves_the_gain_so_far(monkeypatch):
    work = Optimizer.run

    def interrupted(self, seconds):
        work(self, seconds=60)
        raise KeyboardInterrupt

    monkeypatch.setattr(Optimizer, "run", interrupted)
    printed = run("optimize", "-", ROUNDABOUT, "-o", "out.sok", input=ROOM)
    assert printed.exit_code == 130
    assert "Shortened from 5 pushes" in printed.stdout
    assert [stored.moves for stored in load("out.sok")[0].solutions] == ["R"]
