"""A plugin's own search and state key, and how a plugin is loaded."""

from pathlib import Path

import pytest
from support.commands import CORRIDOR, PAIR, records, run, titled
from support.plugins import EXAMPLE, write_plugin

from sokoscope.solver import Settings, loads
from sokoscope.solver.plugins import process
from sokoscope.solver.plugins.plugin import read_plugin
from sokoscope.solver.plugins.searching import record_search
from sokoscope.solver.slices import finish
from sokoscope.solver.traces.trace import read_trace

PLANNER = EXAMPLE.with_name("planner.py")
SEARCH = "def search(problem):"
STEP = "    problem.successors(problem.start)"
HEURISTIC = "def heuristic(position):"
OWN = ("--plugin", "mine.py", "-i", "mine.py")
INFORMED = ("--plugin", "mine.py", "-i", "astar", "--heuristic", "mine.py")
COUNTS_LOADS = "print(file=open('loads', 'a'), flush=True)"
THREE = titled(a=CORRIDOR, b=PAIR, c=CORRIDOR)


@pytest.fixture(autouse=True)
def nothing_stays_loaded():
    yield
    process.release()


def record(*lines, level=CORRIDOR, **settings):
    path = write_plugin(".", *lines).absolute()
    return finish(record_search(path, loads(level)[0], Settings(**settings)))


def loads_so_far():
    return len(Path("loads").read_text())


def test_the_example_searches_as_the_built_ins_that_it_copies():
    flags = ["--plugin", PLANNER, "-i", "bfs,planner.py", "--state", "region,planner.py"]
    rows = records("compare", "ladder", "--level", "The lecture", *flags, "--jobs", 2)
    assert len({(row["expanded"], row["generated"], row["pushes"]) for row in rows}) == 1
    assert [row["optimal"] for row in rows] == [True, False, False, False]


def test_a_key_without_the_player_loses_the_solution_and_proves_nothing():
    write_plugin(".", "def state_key(position): return position.boxes")
    flags = ["--plugin", "mine.py", "-i", "bfs", "--state", "boxes,mine.py"]
    rows = records("compare", "ladder", "--level", "1-12", *flags)
    ends = [(row["status"], row["expanded"]) for row in rows if row["state"] == "mine.py"]
    assert ends == [(row["status"], row["expanded"]) for row in rows if row["state"] == "boxes"]
    assert {status for status, _ in ends} == {"solved", "limit"}


def test_the_trace_tells_what_was_noted_and_guesses_nothing():
    recording = record(
        SEARCH,
        "    problem.note(problem.start, verdict='new', h=2)",
        "    [(_, middle)] = problem.successors(problem.start)",
        "    [(_, end)] = problem.successors(middle)",
        "    problem.note(end, verdict='pruned', why='far')",
        "    problem.note(middle, verdict='duplicate')",
        "    problem.note(problem.start, verdict='restart')",
        STEP,
    )
    lines = recording.text.decode().splitlines()
    assert lines[lines.index("expand 2,2 2,3 h=2") + 1 :] == [
        "generated 2,3 2,4",
        "expand 2,3 2,4",
        "pruned 2,4 2,5 why=far",
        "duplicate 2,3 2,4",
        "restart",
        "expand 2,2 2,3",
        "generated 2,3 2,4",
        "solution none",
    ]
    result = recording.result
    assert (result.status, result.expanded, result.generated) == ("limit", 3, 3)


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ("1 / 0", "line 3: ZeroDivisionError"),
        ("while True: pass", "line 3: stopped, as one step of search took over 0.3 s"),
        ("(again := lambda: again())()", "line 3: RecursionError"),
        ("return 'RR'", "line 3: search must return a list of Push, or None, not 'RR'"),
        ("return [(2, 3, 'right')]", "line 3: search returned pushes that do not solve"),
        ("return [(2, 4, 'right')]", "names a square with no box"),
        ("problem.note(problem.start, verdict='dead')", "line 3: ValueError: a verdict is"),
    ],
)
def test_a_fault_names_its_line_and_keeps_the_steps(last, message, monkeypatch):
    monkeypatch.setattr(process, "PLAIN_CALL_SECONDS", 0.3)
    recording = record(SEARCH, STEP, f"    {last}")
    assert message in str(recording.error)
    assert b"expand 2,2 2,3\n" in recording.text
    assert (recording.result.status, recording.result.expanded) == ("limit", 1)


@pytest.mark.parametrize(
    ("body", "limit", "message"),
    [
        (STEP, ("--node-limit", 7), "node limit of 7"),
        (STEP, ("--time-limit", 0.2), "time limit of 0.2 s. It had reached mine.py, line 4"),
        ("time.sleep(9)", ("--time-limit", 0.2), "0.2 s. It had reached mine.py, line 4"),
        ("kept = b'x' * 2**26; time.sleep(9)", ("--memory-limit", 20), "memory limit of 20 MB"),
    ],
)
@pytest.mark.parametrize("shared", ["", "KEEP_GLOBALS = True"])
def test_limits_hold_on_each_level(body, limit, message, shared):
    write_plugin(".", "import time", SEARCH, "    while True:", f"        {body.strip()}", shared)
    rows = records("solve", "-", *OWN, *limit, input=titled(a=CORRIDOR, b=PAIR))
    assert [message in row["message"] for row in rows] == [True, True]
    assert "node" not in message or [row["expanded"] for row in rows] == [7, 7]


def test_a_crash_or_a_loop_inside_c_code_names_its_line():
    crash = record(SEARCH, "    import ctypes", "    ctypes.string_at(0)")
    assert "line 3: one step of search crashed Python" in str(crash.error)
    result = record(SEARCH, "    sum(range(10**15))", time_limit=0.1).result
    assert result.message.endswith("time limit of 0.1 s. It had reached mine.py, line 2.")


def test_a_fault_stops_the_command_and_a_cluster_is_refused():
    write_plugin(".", SEARCH, "    return []")
    result = run("solve", "-", *OWN, input=CORRIDOR)
    assert result.exit_code == 2
    assert "mine.py, line 2: search returned pushes that do not solve" in result.stderr
    assert "or a plugin" in run("solve", "-", *OWN, "--cluster", "unused", input=CORRIDOR).stderr


ONE_LEVEL = (
    "import random",
    "random.seed(1)",
    "data = open(__file__, 'rb', buffering=0)",
    "table = {}",
    HEURISTIC,
    "    if not table:",
    "        table['floor'] = position.floor",
    "        assert random.random() == random.Random(1).random() and data.read(5) == b'print'",
    "    assert table['floor'] == position.floor",
    "    return 0",
)
THREAD = "import threading; threading.Thread(target=threading.Event().wait).start()"


@pytest.mark.parametrize(
    ("forks", "extra", "count"), [(True, "", 1), (True, THREAD, 3), (False, "", 3)]
)
def test_each_search_has_fresh_globals_from_as_few_loads_as_can_be(
    forks, extra, count, monkeypatch
):
    if forks and not process.CAN_FORK:
        pytest.skip("this system cannot fork")
    monkeypatch.setattr(process, "CAN_FORK", forks)
    write_plugin(".", COUNTS_LOADS, *ONE_LEVEL, extra)
    assert [row["status"] for row in records("solve", "-", *INFORMED, input=THREE)] == [
        "solved"
    ] * 3
    assert loads_so_far() == count


def test_a_file_may_ask_for_one_process():
    lines = [COUNTS_LOADS, THREAD, "KEEP_GLOBALS = True", "floors = set()"]
    lines += [HEURISTIC, "    floors.add(position.floor)", "    return 0"]
    write_plugin(".", *lines, "def is_dead(position): return len(floors) > 1")
    rows = records("solve", "-", *INFORMED, "--prune", "mine.py", input=THREE)
    assert [row["status"] for row in rows] == ["solved", "limit", "limit"]
    assert loads_so_far() == 1


@pytest.mark.parametrize("algorithm", [INFORMED, OWN])
def test_loading_is_not_timed_and_waiting_is_not_looping(algorithm, monkeypatch):
    monkeypatch.setattr(process, "CAN_FORK", False)
    monkeypatch.setattr(process, "PLAIN_LOAD_SECONDS", 0.3)
    lines = ["import time", "time.sleep(1.2)", "def heuristic(position): return 0", SEARCH, STEP]
    write_plugin(".", *lines, "    return [(2, 3, 'right'), (2, 4, 'right')]")
    rows = records(
        "solve", "-", *algorithm, "--time-limit", 1, input=titled(a=CORRIDOR, b=CORRIDOR)
    )
    assert [row["lurd"] for row in rows] == ["RR", "RR"]


def test_a_file_may_raise_its_limits(monkeypatch):
    monkeypatch.setattr(process, "PLAIN_LOAD_SECONDS", 0.1)
    spin = ["import time", "end = time.process_time() + 0.5", "while time.process_time() < end: 0"]
    spin += ["def heuristic(position): return 0"]
    with pytest.raises(process.PluginError, match=r"line 3: stopped.*set LOAD_SECONDS"):
        read_plugin(write_plugin(".", *spin))
    assert read_plugin(write_plugin(".", *spin, "LOAD_SECONDS = 2 * 60")).functions


@pytest.mark.parametrize("line", ["CALL_SECONDS = 'long'", "LOAD_SECONDS = int()", "FRACTIONS = 1"])
def test_an_option_that_is_not_plain_only_warns(line):
    """A released plugin may have a constant of its own by that name."""
    [warning] = read_plugin(write_plugin(".", line, "def heuristic(position): return 0")).warnings
    name = line.split()[0]
    assert (warning.code, warning.values["name"]) == ("plugin_option_ignored", name)
    assert not read_plugin(write_plugin(".", line, f"def is_dead(position): {name}")).warnings


def test_an_edit_to_anything_that_was_loaded_is_seen():
    def estimate():
        plugin = process.PluginProcess(Path("mine.py").absolute())
        plugin.set_board([(1, 1)], [])
        return plugin.call("heuristic", (1, 1), [])

    lines = ["from other import b", "c = int(open('c').read())", HEURISTIC]
    write_plugin(".", *lines, "    return b + c")
    Path("other.py").write_text("b = 1")
    Path("c").write_text("1")
    assert estimate() == 2
    Path("other.py").write_text("b = 10")
    assert estimate() == 11
    Path("c").write_text("10")
    assert estimate() == 20
    write_plugin(".", *lines, "    return 100 + b + c")
    assert estimate() == 120


def test_fractions_are_kept_only_when_asked_for():
    def expanded(*lines):
        write_plugin(".", *lines)
        flags = [*INFORMED, "-i", "greedy", "--level", "The lecture"]
        return records("solve", "ladder", *flags)[0]["expanded"]

    whole = ["def off(position): return len(position.boxes - position.goals)", HEURISTIC]
    exact = expanded(*whole, "    return off(position)")
    assert expanded(*whole, "    return off(position) / 10") > exact
    assert expanded(*whole, "    return off(position) / 10 - 0.02", "FRACTIONS = True") == exact


def test_misspelt_names_warn_unless_nothing_else_works():
    slips = {"heurisitc": "heuristic", "state_keys": "state_key", "Search": "search"}
    lines = [f"def {name}(position): pass" for name in slips]
    write_plugin(".", *lines, "def is_dead(position): return False")
    result = run("solve", "-", "--plugin", "mine.py", "--prune", "mine.py", input=CORRIDOR)
    assert result.exit_code == 0
    for number, (name, meant) in enumerate(slips.items(), 1):
        assert f"line {number}: {name} is not" in result.stderr
        assert f"Did you mean {meant}?" in result.stderr
    write_plugin(".", "def isDead(position): return False")
    result = run("solve", "-", "--plugin", "mine.py", input=CORRIDOR)
    assert (result.exit_code, "Did you mean is_dead?" in result.stderr) == (2, True)


def test_helpers_with_the_new_names_do_no_harm():
    helpers = ["def search(a, b): return 0", "def state_key(p): return 0", "def is_dead2(p): pass"]
    write_plugin(".", *helpers, HEURISTIC, "    return search(state_key(0), is_dead2(0))")
    result = run("solve", "-", *INFORMED, input=PAIR)
    assert (result.exit_code, result.stderr) == (0, "")
    assert read_plugin("mine.py").helpers == ("state_key", "search")
    assert run("check", "mine.py", "--level", "1-3").exit_code == 0


def test_a_search_is_traced_and_exported_and_a_fault_leaves_its_steps():
    flags = ["ladder", "--level", "The lecture", "--plugin", PLANNER, "-i", "planner.py"]
    [row] = records("solve", *flags, "--trace", "steps")
    assert read_trace(Path("steps").read_bytes()).steps == row["expanded"]
    assert f"{row['expanded']} steps" in run("export", *flags, "-o", "page.html").stdout
    write_plugin(".", SEARCH, STEP, "    1 / 0")
    assert "line 3" in run("solve", "-", *OWN, "--trace", "steps", input=CORRIDOR).stderr
    assert read_trace(Path("steps").read_bytes()).steps == 1
