"""The sheet, done in both languages: its commands as they stand, its mistakes and its marks."""

import csv
import json
import re
import shlex
import subprocess
from importlib.resources import files
from pathlib import Path

import pytest
import requests
from support.commands import run

SHEET = (files("sokoscope.levels") / "exercise" / "sheet.md").read_text(encoding="utf-8")
SECTIONS = re.split(r"^## ", SHEET, flags=re.MULTILINE)
"""The introduction, and then each step at its own number."""
MODELS = {"Python": ("model.py", "mine.py"), "C": ("model.c", "planner.c")}
FULL_MARKS = 24

pytestmark = pytest.mark.slow


@pytest.fixture(params=MODELS)
def language(request, kit):
    if request.param == "C":
        request.getfixturevalue("compiler")
    return request.param


def hand_in(language, right="", wrong=""):
    model, own = MODELS[language]
    text = Path(__file__).with_name(model).read_text(encoding="utf-8")
    assert not right or text.count(right) == 1
    Path(own).write_text(text.replace(right, wrong), encoding="utf-8")


def commands(step, language):
    blocks = "".join(re.findall(r"^```sh\n(.*?)^```", SECTIONS[step], re.MULTILINE | re.DOTALL))
    lines = [re.fullmatch(r"(.*?) +# (Python|C)\b.*", line) for line in blocks.splitlines()]
    return [part for line in lines if line[2] == language for part in line[1].split(" && ")]


def follow(step, language, *flags, start_server=None):
    """Run a step's commands, `serve` only with `start_server`. Gives the outcome of our last."""
    done = None
    for command in commands(step, language):
        program, *arguments = shlex.split(command)
        if program != "sokoscope":
            subprocess.run(command, shell=True, check=True, capture_output=True)
        elif arguments[0] != "serve":
            done = run(*arguments, *flags)
        elif start_server:
            assert requests.get(start_server(*arguments[1:]).url).ok
    return done


def failures(checked):
    return {
        finding["kind"] for finding in json.loads(checked.stdout)["findings"] if finding["fails"]
    }


def marks(language):
    assert follow(0, language).exit_code == 0
    with Path("marks/grades.csv").open(encoding="utf-8-sig") as grades:
        [row] = csv.DictReader(grades)
    return row


def test_every_command_of_the_sheet_accepts_a_solution(language, start_server):
    hand_in(language)
    for step in range(1, len(SECTIONS)):
        done = follow(step, language, start_server=start_server)
        assert done is None or done.exit_code == 0, done.output


def test_the_first_step_in_c_can_be_checked_before_there_is_a_search(kit, compiler):
    model = Path(__file__).with_name("model.c").read_text(encoding="utf-8")
    skeleton = Path("planner.c").read_text(encoding="utf-8")
    right = model[: model.index("static int ascending")]
    wrong = right.replace("if (!region[box", "if (level.is_goal[box] || !region[box")
    assert "wrong-solution" in failures(follow(1, "C", "--json")), "as it is handed out"
    assert Path("run.trace").read_text(encoding="utf-8").endswith("solution none\n")
    for successors, faults in ((right, set()), (wrong, {"missed-push"})):
        rest = skeleton[skeleton.index("Position state_key") :]
        Path("planner.c").write_text(f"#include <stdio.h>\n{successors}{rest}", encoding="utf-8")
        Path("planner").unlink(missing_ok=True)
        assert failures(follow(1, "C", "--json")) == faults


NO_ESTIMATE = {
    "Python": ("def heuristic(position):\n", "def heuristic(position):\n    return 0\n"),
    "C": ("return assign(position, 0, 0);", "return 0 * assign(position, 0, 0);"),
}


def test_marks_follow_the_work(language):
    assert float(marks(language)["points"]) == 0
    hand_in(language, *NO_ESTIMATE[language])
    row = marks(language)
    assert [float(row[test]) for test in ("points", "A*", "Walls", "Matching")] == [12, 0, 0, 0]
    hand_in(language)
    assert float(marks(language)["points"]) == FULL_MARKS


GREEDY_PYTHON = """def heuristic(position):
    free, total = sorted(position.goals), 0
    for box in sorted(position.boxes):
        goal = min(free, key=lambda goal: distance(box, goal, position.floor))
        free.remove(goal)
        total += distance(box, goal, position.floor)
    return total
"""
GREEDY_C = """Position sorted = state_key(position);
    int total = 0, taken = 0;
    for (int i = 0; i < level.box_count; i++) {
        int box = sorted.boxes[i], best = -1;
        for (int goal = 0; goal < level.box_count; goal++)
            if (!(taken & 1 << goal) && (best < 0 || pushes_to[goal][box] < pushes_to[best][box]))
                best = goal;
        taken |= 1 << best;
        total += pushes_to[best][box];
    }
    return total;"""
MISTAKES = [
    ("C", 3, "false-duplicate", "    return key;", "    key.player = 0;\n    return key;"),
    ("C", 4, "prunes-solvable", "!level.is_goal[position->boxes[i]] && ", ""),
    ("C", 5, "overestimates", "return assign(", "return 5 * assign("),
    ("C", 7, "overestimates", "return assign(position, 0, 0);", GREEDY_C),
    ("Python", 3, "false-duplicate", "position.boxes, position.reachable", "position.boxes"),
    ("Python", 4, "prunes-solvable", "position.boxes - position.goals", "position.boxes"),
    ("Python", 5, "overestimates", "return min(", "return 5 * min("),
    ("Python", 7, "overestimates", "def heuristic(position):\n", GREEDY_PYTHON),
]


@pytest.mark.parametrize(
    ("language", "step", "kind", "right", "wrong"),
    MISTAKES,
    ids=[f"{language}-{step}" for language, step, *_ in MISTAKES],
    indirect=["language"],
)
def test_a_steps_command_shows_its_mistake(language, step, kind, right, wrong):
    hand_in(language, right, wrong)
    assert kind in failures(follow(step, language, "--json"))
