"""What `sokoscope exercise` writes, before a student has changed it."""

import math
import subprocess
import tomllib
from importlib.resources import files
from pathlib import Path

import pytest
from support.commands import run, titled

from sokoscope.solver import Problem, load, loads, solve
from sokoscope.solver.traces.trace import read_trace

SOURCE = Path(str(files("sokoscope.levels") / "exercise"))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*") if path.is_file()}


def test_it_writes_every_file(kit):
    assert contents(kit) == contents(SOURCE)


def test_it_writes_only_what_is_missing(kit):
    Path("mine.py").write_text("my work")
    Path("small.xsb").unlink()
    Path("planner.c").unlink()
    Path("planner.c").symlink_to("elsewhere.c")
    said = run("exercise", ".").stdout
    assert said.startswith("Wrote small.xsb.\nAlready there, and left alone: sheet.md, mine.py,")
    assert Path("mine.py").read_text() == "my work"
    assert not Path("elsewhere.c").exists()
    assert len(load("small.xsb")) == 4


@pytest.mark.parametrize(
    ("folder", "cause"), [("mine.py", "is a file"), ("mine.py/kit", "cannot write the kit into")]
)
def test_a_file_is_no_folder(kit, folder, cause):
    refused = run("exercise", folder)
    assert (refused.exit_code, cause in refused.stderr) == (2, True)


def test_the_python_skeleton_runs_and_says_what_is_next(kit, capfd):
    done = run("solve", "small.xsb", "--level", "1", "--plugin", "mine.py", "-i", "mine.py")
    assert "Expanded 1 node" in done.stdout
    assert "Next: write search()" in done.stderr + capfd.readouterr().err


@pytest.fixture(scope="module")
def skeleton(compiler, tmp_path_factory):
    """Runs the C skeleton on the bytes of a level file."""
    folder = tmp_path_factory.mktemp("skeleton")
    run("exercise", folder)
    built = subprocess.run(["make"], cwd=folder, capture_output=True, text=True)
    assert (built.returncode, built.stderr) == (0, "")
    assert "-std=c99 " in built.stdout
    assert "-Wall -Wextra" in built.stdout

    def planner(data, *number):
        (folder / "level").write_bytes(data)
        command = ["./planner", "level", *number]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True)

    return planner


BOARD = " #####\n##+ *#\n# $  #\n#  ###\n####\n"
SAVED = {
    "plain": BOARD.encode(),
    "no last line end": BOARD.rstrip().encode(),
    "Windows": BOARD.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": BOARD.replace("\n", "\r\n").encode("utf-16"),
    "old Mac": BOARD.replace("\n", "\r").encode(),
    "indented": ("   " + BOARD.replace("\n", " \t\n   ")).encode(),
    "dashes": BOARD.replace(" ", "-").encode(),
    "titled": f"# Café no. 1\n#1\n; ####\n{BOARD}Title: #2 #3\n".encode("cp1252"),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_the_c_skeleton_traces_a_level_however_it_is_saved(skeleton, data):
    done = skeleton(data)
    assert (done.returncode, done.stderr[:24]) == (0, "Next: write successors()")
    trace = read_trace(done.stdout)
    assert trace.level.rows == loads(BOARD)[0].rows
    start = trace.expansion(1)
    assert (start.player, start.boxes) == ((2, 3), ((2, 5), (3, 3)))


@pytest.mark.parametrize(
    ("text", "number", "cause"),
    [
        ("", "1", "has no level drawn"),
        (titled(One=BOARD, Two=BOARD), "3", "no level 3; its last is level 2"),
        (BOARD, "1x", "no level 1x"),
        (BOARD.replace("$", "X"), "1", "line 3 has a tab or another character"),
        ("[6#|#@$-.#|6#]", "1", "sokoscope convert"),
        (BOARD.replace("+", "."), "1", "one player, and this has 0"),
        (BOARD.replace("$", " "), "1", "boxes: 1, goals: 2"),
        ("#@$.#.$#", "1", "row 1, column 6 is walled off"),
        ("#@" + "*" * 17 + "#", "1", "more than 16 boxes"),
        ("#" * 63, "1", "more than 62 columns"),
        ("##\n" * 63, "1", "more than 62 rows"),
    ],
)
def test_the_c_skeleton_names_what_is_wrong_with_a_level(skeleton, text, number, cause):
    done = skeleton(text.encode(), number)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def assignment(name):
    return tomllib.loads((SOURCE / name).read_text(encoding="utf-8"))


def test_the_sheet_counts_the_first_arrows():
    problem = Problem(load(SOURCE / "small.xsb")[1])
    assert (problem.level.title, len(problem.successors(problem.start))) == ("In the way", 5)
    assert "has five arrows" in (SOURCE / "sheet.md").read_text(encoding="utf-8")


def test_both_languages_have_the_same_tests():
    assert assignment("c.toml")["test"] == assignment("python.toml")["test"]


def is_dead(problem, position):
    """By the two rules of step 4."""
    free = position.floor - position.boxes
    return problem.estimate(position, "push-distance") == math.inf or any(
        free.isdisjoint([(row + down, column), (row, column + right), (row + down, column + right)])
        for row, column in position.boxes - position.goals
        for down in (-1, 1)
        for right in (-1, 1)
    )


def expansions(level, regions=True, prunes=True, heuristic=None):
    """The fewest and the most, over all ways to break ties and to time the goal test."""
    problem = Problem(level)
    cost = solve(level, algorithm="astar").solution.pushes
    key = (lambda position: position.key) if regions else (lambda position: position)
    layer, seen, fewest, most = [problem.start], {key(problem.start)}, 0, 0
    for g in range(cost + 1):
        estimates = [problem.estimate(position, heuristic or "zero") for position in layer]
        fewest += sum(g + max(h, 1) < cost for h in estimates)
        layer = [position for position, h in zip(layer, estimates, strict=True) if g + h <= cost]
        most += len(layer)
        fresh = {
            key(after): after
            for position in layer
            for _, after in problem.successors(position)
            if key(after) not in seen
        }
        seen |= fresh.keys()
        layer = [after for after in fresh.values() if not (prunes and is_dead(problem, after))]
    return fewest, most


METHODS = [
    {"regions": False, "prunes": False},
    {"prunes": False},
    {},
    {"heuristic": "manhattan"},
    {"heuristic": "push-distance"},
    {"heuristic": "matching"},
]


@pytest.mark.parametrize("step", range(1, len(METHODS)))
def test_a_target_is_out_of_reach_before_its_step_and_safe_after_it(step):
    test = assignment("python.toml")["test"][step]
    first, last = map(int, test["level"].split("-"))
    levels = list(load(SOURCE / test["levels"]))[first - 1 : last]
    for level, target in zip(levels, test["max_expanded"], strict=True):
        fewest_before, _ = expansions(level, **METHODS[step - 1])
        _, most_after = expansions(level, **METHODS[step])
        assert 1.2 * most_after <= target < fewest_before, level.title
    one, other = test["max_expanded"]
    stated = (
        f"t most {one:,} and {other:,} nodes on levels {first} and {last} of `{test['levels']}`"
    )
    assert stated in (SOURCE / "sheet.md").read_text(encoding="utf-8")
