"""`sokoscope check` on a trace, on our own searches, and on a plugin's search and key."""

import json
from pathlib import Path

import pytest
from support.commands import CORRIDOR, PAIR, records, run
from support.plugins import write_plugin

from sokoscope.solver.search.algorithms import ALGORITHMS

OTHER_SIDE = "#######\n###   #\n#.@$  #\n###   #\n#######\n"
WRONG_KEY = "expand 3,3 3,4\nnew 3,4 3,5\nexpand 3,4 3,5\nduplicate 3,5 3,4\n"
BREADTH_FIRST = """\
def search(problem):
    seen, queue = {{problem.start.{key}}}, [(problem.start, [])]
    for position, pushes in queue:
        if problem.is_goal(position):
            return {answer}
        for push, after in problem.successors(position):
            if after.{key} not in seen:
                seen.add(after.{key})
                queue.append((after, [*pushes, push]))
"""
DEEPENING = """\
def search(problem):
    def visit(position, left, path):
        if problem.is_goal(position):
            return []
        for push, after in problem.successors(position):
            if after.{key} in path:
                problem.note(after, verdict="duplicate")
            elif problem.estimate(after) >= left:
                problem.note(after, verdict="pruned")
            elif (rest := visit(after, left - 1, [*path, after.{key}])) is not None:
                return [push, *rest]
    for bound in range(9):
        if found := visit(problem.start, bound, [problem.start.{key}]):
            return found
"""


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def checked(*lines, levels=OTHER_SIDE):
    result = run("check", write_plugin(".", *lines), "-", "--json", input=levels)
    report = json.loads(result.stdout)
    assert result.exit_code == (not report["passed"])
    return report


def found(report):
    return {one["kind"]: one["step"] for one in report["findings"] if one["failures"]}


def test_a_trace_comes_from_a_pipe_and_finds_its_level():
    Path("levels.xsb").write_text(f"{CORRIDOR}\n{OTHER_SIDE}")
    (report,) = records("check", "-", "levels.xsb", input=WRONG_KEY)
    assert (report["passed"], report["expanded"]) == (False, 2)
    assert found(report) == {"false-duplicate": 2}
    printed = run("check", "-", "levels.xsb", input=WRONG_KEY)
    assert printed.exit_code == 1
    assert "#. $@ # #.@$ #" in " ".join(printed.stdout.split())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["-"], '"level" line'),
        (["-", "ladder", "--level", 1], "not the start"),
        (["-", "-"], "only one"),
        (["missing.trace"], "cannot read"),
    ],
)
def test_a_trace_that_cannot_be_read_is_refused(arguments, words):
    result = run("check", *arguments, input=WRONG_KEY)
    assert result.exit_code == 2
    assert words in result.stderr


TEXTBOOK = [name for name, algorithm in ALGORITHMS.items() if not algorithm.strong]


@pytest.mark.parametrize(
    "flags", ["", "-a tree", "--cost moves", "--state steps", "--state exact --depth-limit 3"]
)
def test_our_own_searches_are_never_accused(flags):
    for algorithm in TEXTBOOK:
        limits = ["--node-limit", 150, "--trace", "run.trace"]
        run("solve", "-", "-i", algorithm, *flags.split(), *limits, input=PAIR)
        (report,) = records("check", "run.trace")
        assert (report["passed"], report["undecided"]) == (True, 0), algorithm
        assert report["expanded"] > 0


@pytest.mark.parametrize(
    ("key", "answer", "expected"),
    [
        ("key", "pushes", set()),
        ("boxes", "pushes", {"false-duplicate", "wrong-solution"}),
        ("key", "pushes[:-1]", {"wrong-solution"}),
        ("key", "pushes[::-1]", {"wrong-solution"}),
        ("key", "1 / 0", {"error"}),
    ],
)
def test_a_plugins_search_is_refereed(key, answer, expected):
    report = checked(BREADTH_FIRST.format(key=key, answer=answer))
    assert found(report).keys() == expected
    assert all(1 <= step <= report["expanded"] for step in found(report).values())
    assert report["passed"] == (not expected)


@pytest.mark.parametrize(("key", "sound"), [("key", True), ("boxes", False)])
def test_a_recursion_may_note_its_verdicts_late(key, sound):
    report = checked(DEEPENING.format(key=key), levels=f"{OTHER_SIDE}\n{PAIR}")
    codes = {one["code"] for one in report["findings"] if one["fails"]}
    assert codes == (set() if sound else {"duplicate_across_box", "answer_none"})


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("position.key", {}),
        ("position.boxes", {"false-duplicate": None}),
        ("position", {"expanded-twice": None}),
    ],
)
def test_a_key_may_be_too_coarse_or_too_fine(key, expected):
    report = checked(f"def state_key(position): return {key}", levels=f"{OTHER_SIDE}\n{PAIR}")
    assert found(report) == expected
    assert report["passed"] == ("false-duplicate" not in expected)


@pytest.mark.parametrize("body", ["return search(position.boxes)", "return 0"])
def test_a_helper_named_search_is_left_alone(body):
    report = checked("def search(boxes): return 0 * len(boxes)", f"def heuristic(position): {body}")
    assert (report["passed"], report["expanded"], len(report["races"])) == (True, None, 1)
    assert [one["step"] for one in report["findings"]] == [None, None]


def test_the_report_says_how_informed_a_heuristic_is():
    def informed(estimate, *lines):
        return checked(*lines, f"def heuristic(position): return {estimate}", levels=CORRIDOR)

    blind = informed(0)
    assert (blind["passed"], blind["informedness"]) == (True, 0)
    assert "tells A* nothing" in blind["remarks"][0]
    too_high = "1.2 * (5 - min(position.boxes)[1])"
    assert informed(too_high)["informedness"] == 1
    fractional = informed(too_high, "FRACTIONS = True")
    assert fractional["informedness"] == pytest.approx(1.2)
    assert found(fractional).keys() == {"overestimates", "inconsistent"}
