import random

import pytest
import requests
from support.commands import CORRIDOR, PAIR, STUCK, VAST, records, run
from support.oracle import STEPS, level_of, solved_by_brute_force

from sokoscope.solver import loads
from sokoscope.solver.model.solution import replay
from sokoscope.solver.slices import finish
from sokoscope.solver.tools import coach


def review(level, moves, seconds=60, known_solvable=None):
    return finish(coach.review(level, moves, seconds, 100, known_solvable))


@pytest.mark.parametrize("seed", range(40))
def test_the_coach_agrees_with_brute_force_on_random_play(seed):
    level, oracle = solved_by_brute_force(seed)
    rng, states, moves = random.Random(seed), [oracle.start], ""
    while len(moves) < 25 and (steps := list(oracle.steps(states[-1]))):
        after, _ = rng.choice(steps)
        (row, column), (next_row, next_column) = states[-1][1], after[1]
        moves += "udlr"[STEPS.index((next_row - row, next_column - column))]
        states.append(after)
    solvable = [n for n, state in enumerate(states) if oracle.fewest(state=state) is not None]
    diagnosis, rewind = review(level, moves)
    assert (diagnosis.state == "dead") == (len(moves) not in solvable)
    assert diagnosis.state != "unknown"
    assert (rewind and rewind.moves) == max(solvable, default=None)
    if rewind:
        assert rewind.next_is_fatal == (diagnosis.state == "dead")
        assert review(level, moves, known_solvable=rewind.moves // 2) == (diagnosis, rewind)


def test_a_rule_is_named_with_its_guilty_squares():
    diagnosis, rewind = review(level_of("#######|#@$ . #|#######"), "RRRl")
    assert (diagnosis.rule, diagnosis.culprits) == ("corner", [5, 12, 13, 19])
    assert (rewind.moves, rewind.pushes) == (2, 2)


def test_what_no_rule_sees_is_proved_by_search():
    diagnosis, rewind = review(level_of("######|## . #|##$$ #|##   #|#@ . #|######"), "")
    assert (diagnosis.state, rewind) == ("dead", None)
    assert (diagnosis.rule, diagnosis.culprits) == ("search", [])


def test_running_out_of_time_proves_nothing():
    diagnosis, rewind = finish(coach.review(loads(VAST)[0], "", 60, megabytes=0.001))
    assert (diagnosis.state, rewind) == ("unknown", None)
    (found,) = records("hint", "-", "--node-limit", 1, input=VAST)
    assert (found["status"], found["lurd"]) == ("limit", None)
    assert "there may be a solution" in found["message"]


@pytest.mark.parametrize("depth", [0, 1, 3, 99])
def test_following_hints_solves_the_level_in_the_fewest_pushes(depth):
    moves = ""
    while (found := records("hint", "-", "--after", moves, "--depth", depth, input=PAIR)[0])[
        "lurd"
    ]:
        wanted = min(depth or 99, found["remaining_pushes"])
        assert sum(map(str.isupper, found["lurd"])) == len(found["push_list"]) == wanted
        moves += found["lurd"]
    played = replay(loads(PAIR)[0], moves)
    assert (played.solved, played.pushes) == (True, 4)


def test_the_command_says_why_it_has_no_hint():
    dead, illegal = run("hint", "-", input=STUCK), run("hint", "-", "--after", "u", input=CORRIDOR)
    assert (dead.exit_code, illegal.exit_code) == (1, 2)
    assert "No solution exists" in dead.stdout
    assert "walks into a wall" in illegal.stdout


def test_the_jobs(server):
    def ask(name, level=CORRIDOR, **body):
        return requests.post(f"{server.url}/internal/jobs/{name}", json={"level": level, **body})

    assert ask("hint", moves="R").json()["lurd"] == "R"
    assert ask("coach", moves="RR").json()["state"] == "solved"
    assert ask("analyze").json()["optimal_solutions"] == "1"
    assert ask("coach", moves="x").status_code == ask("hint", time_limit=0).status_code == 400
    for name in ("hint", "coach", "analyze"):
        assert ask(name, level="#@$#").json()["error"]["column"] == 3
