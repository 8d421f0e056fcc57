import json
import subprocess
from pathlib import Path

import psutil
import pytest
from support.commands import CORRIDOR, PAIR, STUCK, records, run
from support.plugins import EXAMPLE, write_plugin
from support.servers import SOKOSCOPE

from sokoscope.solver import load, solve
from sokoscope.solver.plugins import process
from sokoscope.solver.plugins.truth import Truth
from sokoscope.solver.referee.plugins import BUNDLED_TITLES, MOST_STATES

LADDER = {level.title: level for level in load(EXAMPLE.parents[1] / "levels" / "ladder.sok")}
HEURISTIC = "def heuristic(position):"
IS_DEAD = "def is_dead(position):"
USED = ("--plugin", "mine.py", "-i", "astar", "--heuristic", "mine.py")


def test_the_example_searches_as_the_built_ins_that_it_copies():
    flags = ["--plugin", EXAMPLE, "-i", "astar", "--jobs", 2]
    flags += ["--heuristic", "manhattan,mine.py", "--prune", "corner,mine.py"]
    rows = records("compare", "ladder", "--level", "The lecture", *flags)
    assert len({(row["expanded"], row["generated"], row["lurd"]) for row in rows}) == 1
    assert [row["optimal"] for row in rows] == [True, False, False, False]
    assert [row["lower_bound"] for row in rows] == [rows[0]["pushes"], None, None, None]
    assert "plugin (mine.py)" in rows[1]["message"]


def test_the_position_counts_from_one_and_draws_itself():
    write_plugin(
        ".",
        HEURISTIC,
        "    assert position.floor == {(2, 2), (2, 3), (2, 4), (2, 5)}",
        "    assert position.goals == {(2, 5)}",
        "    if position.player == (2, 2):",
        f"        assert position.boxes == {{(2, 3)}} and str(position) == {CORRIDOR.strip()!r}",
        "        position.player = hash(position)",
        "    return 0",
    )
    assert "line 6: FrozenInstanceError" in run("solve", "-", *USED, input=CORRIDOR).stderr


@pytest.mark.parametrize("verdict", ["True", "position.player != (5, 2)"])
def test_pruning_everything_proves_nothing_and_all_leaves_it_out(verdict):
    write_plugin(".", IS_DEAD, f"    return {verdict}")
    flags = ["--plugin", "mine.py", "-i", "bfs", "--prune", "all,all+mine.py"]
    built_in, mine = records("compare", "-", *flags, input=PAIR)
    assert built_in["optimal"]
    assert (mine["status"], mine["lower_bound"]) == ("limit", None)
    assert "a solution may exist" in mine["message"]


def test_a_heuristic_that_the_search_ignores_costs_no_proof():
    write_plugin(".", HEURISTIC, "    return float('inf')")
    assert records("solve", "-", *USED, input=STUCK)[0]["status"] == "limit"
    ignored = run("solve", "-", *USED, "-i", "bfs", input=STUCK)
    assert "No solution exists" in ignored.stdout
    assert "mine.py is loaded but not used" in ignored.stderr
    by_default = run("solve", "-", "--plugin", "mine.py", "--heuristic", "mine.py", input=STUCK)
    assert "not used" not in by_default.stderr


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([HEURISTIC, "    return (1 +"], "line 2: SyntaxError"),
        (["", "import no_such_module"], "line 2: ModuleNotFoundError"),
        ([HEURISTIC, "    return f()", "def f():", "    1 / 0"], "line 4: ZeroDivisionError"),
        ([HEURISTIC, "    return heuristic(position)"], "line 2: RecursionError"),
        ([HEURISTIC, "    raise SystemExit(0)"], "line 2: it called exit()"),
        ([HEURISTIC, "    input()"], "line 2: EOFError"),
        ([HEURISTIC, "    x = 1", "    return '3'"], "line 3: heuristic must return a number"),
        ([HEURISTIC, "    return -1"], "0 or more, not -1"),
        ([HEURISTIC, "    return float('nan')"], "not nan"),
        ([HEURISTIC, "    pass"], "is a return missing?"),
        ([HEURISTIC, "    return 0", IS_DEAD, "    return 0"], "line 4: is_dead must return True"),
        (["", "def heuristic():", "    return 0"], "line 2: TypeError"),
        (["import os", HEURISTIC, "    os._exit(0)"], "crashed Python"),
        (["def estimate(position): pass"], "defines neither"),
    ],
)
def test_mistakes_are_reported_with_their_line(lines, message):
    write_plugin(".", *lines)
    prune = "mine.py" if IS_DEAD in lines else "all"
    result = run("solve", "-", *USED, "--prune", prune, "--json", input=PAIR)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("limit", "lines"),
    [
        ("LOAD_SECONDS", ["", "", "while True: pass"]),
        ("CALL_SECONDS", [HEURISTIC, "    import itertools", "    sum(itertools.repeat(1))"]),
    ],
)
def test_endless_loops_are_stopped(limit, lines, monkeypatch):
    monkeypatch.setattr(process, limit, 0.5)
    before = set(psutil.Process().children())
    folder = Path("é 日本")
    folder.mkdir()
    plugin = write_plugin(folder, *lines)
    result = run("solve", "-", "--plugin", plugin, *USED[2:], input=PAIR)
    assert "mine.py, line 3: stopped" in result.stderr
    assert set(psutil.Process().children()) <= before


def test_prints_name_their_line_and_leave_json_whole():
    write_plugin(
        ".", "import os", HEURISTIC, "    print('h', 1)", "    os.write(1, b'{')", "    return 2.9"
    )
    command = [SOKOSCOPE, "solve", "ladder", "--level", "1,24", "--jobs", "2", "--json", *USED]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert [json.loads(line)["status"] for line in done.stdout.splitlines()] == ["solved"] * 2
    assert "mine.py, line 3: h 1\n" in done.stderr


def test_a_plugin_is_among_the_choices_of_its_own_command_only():
    assert (
        "greedy-matching, mine.py" in run("solve", "-", "--plugin", EXAMPLE, "--heuristic=x").stderr
    )
    assert "A box off goal stands" in run("solve", "--plugin", EXAMPLE, "--help").stdout
    assert "once --plugin has loaded it" in run("solve", "-", "--prune", "mine.py").stderr


def test_the_checks_true_costs_agree_with_the_engine():
    for title in BUNDLED_TITLES:
        truth = Truth(LADDER[title], MOST_STATES)
        start = next(iter(truth.successors))
        assert truth.cost[start] == solve(LADDER[title], algorithm="bfs").solution.pushes


def test_the_check_passes_the_example():
    (report,) = records("check", EXAMPLE, "--level", "The lecture")
    assert report["passed"]
    assert len(report["findings"]) == 3
    for race, twin in zip(report["races"], ["manhattan", "corner"], strict=True):
        total = dict(zip(race["headings"], race["rows"][-1], strict=True))
        assert total["mine.py"] == total[twin]


def test_the_check_draws_the_smallest_failure_of_each_kind():
    write_plugin(
        ".",
        HEURISTIC,
        "    return 3 * len(position.boxes - position.goals)",
        IS_DEAD,
        "    return position.boxes != position.goals",
    )
    result = run("check", "mine.py", "-", "--json", input=f"{PAIR}\n{CORRIDOR}")
    assert result.exit_code == 1
    report = json.loads(result.stdout)
    drawn = {f["kind"]: [p["rows"][1] for p in f["pictures"]] for f in report["findings"]}
    assert drawn == {
        "overestimates": ["# @$.#"],
        "inconsistent": ["# @$.#", "#  @*#"],
        "prunes-solvable": ["# @$.#"],
    }
    assert "missed the shortest" in report["races"][1]["caption"]
    assert report["races"][1]["rows"][-1][:2] == ["Total", "*0"]


def test_the_check_draws_the_position_that_raised():
    write_plugin(".", HEURISTIC, "    return 1 // len(position.boxes - position.goals)")
    result = run("check", "mine.py")
    assert result.exit_code == 1
    assert "mine.py, line 2: ZeroDivisionError" in result.stdout
    assert "#  @*#" in result.stdout


def test_loading_is_held_to_the_memory_limit():
    plugin = write_plugin(".", "import time", "kept = b'x' * 200 * 2**20", "time.sleep(60)")
    with pytest.raises(process.PluginError, match="loading took it over the memory limit of 20 MB"):
        process.PluginProcess(plugin.absolute(), 20)


def test_the_memory_limit_is_the_searchs_and_spares_libraries_and_reserved_space():
    library = ["import mmap, time", "code = b'x' * 60 * 2**20", "space = mmap.mmap(-1, 2**30)"]
    write_plugin(".", *library, HEURISTIC, "    time.sleep(0.03)", "    return 0")
    assert records("solve", "-", *USED, "--memory-limit", 20, input=CORRIDOR)[0]["lurd"] == "RR"
    write_plugin(".", *library, HEURISTIC, "    copy = code + b'x'", "    time.sleep(60)")
    stopped = run("solve", "-", *USED, "--memory-limit", 20, input=CORRIDOR)
    assert "mine.py: stopped, as one call of heuristic took it over the memory" in stopped.stderr
