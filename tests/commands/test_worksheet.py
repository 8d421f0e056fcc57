import csv
import re

import pytest
from support.commands import PAIR, SOLVED, VAST, run

from sokoscope.server.worksheets import variants
from sokoscope.server.worksheets.rules import _HEURISTICS, _PRUNINGS
from sokoscope.solver import Level, Search, Settings, loads
from sokoscope.solver.search.registry import ALL_RULES, HEURISTICS
from sokoscope.solver.tools.generator.symmetry import fingerprint

LOOP = "#######\n#+*   #\n#$#   #\n#   ###\n#   ###\n#######\n"
TITLE = r"=倉庫 \input{x} <b>|*é*"


def write(folder, *flags, level=LOOP, kind="csv"):
    """The command's result, the question and the key."""
    paths = folder / f"question.{kind}", folder / f"key.{kind}"
    source = ["-"] if level else []
    result = run("worksheet", *source, "-o", paths[0], "--key", paths[1], *flags, input=level)
    return result, *(path.read_text("utf-8-sig") if path.exists() else None for path in paths)


def steps_of(key):
    return [row for row in csv.reader(key.splitlines()) if re.fullmatch(r"\d+|Goal", row[0])]


def test_the_key_is_what_the_question_gives_when_worked_from_its_rules(tmp_path):
    _, question, key = write(tmp_path)
    rows = steps_of(key)
    assert [(row[1], *row[3:6], row[7]) for row in rows] == [
        ("n0; start", "0", "1", "1", "n1(3), n2(3)"),
        ("n1; r2c3 right", "1", "2", "3", "n2(3), n3(5), n4(5)"),
        ("n2; r3c2 down", "1", "2", "3", "n3(5), n4(5)"),
        ("n3; r2c4 right", "2", "3", "5", "n7(5), n9(5), n4(5), n10(7)"),
        ("n7; r2c5 left", "3", "2", "5", "n11(5), n12(5), n9(5), n4(5), n10(7)"),
        ("n11; r2c4 left", "4", "1", "5", "n14(5), n12(5), n9(5), n4(5), n13(6), n10(7)"),
        ("n14; r3c2 up", "5", "0", "5", ""),
    ]
    assert rows[2][6] == "n5 r2c3 right: duplicate of n4; n6 r4c2 down: pruned, corner"
    assert "r2,wall,player on goal,box on goal,,,,wall" in question
    assert not any(cell for row in steps_of(question) for cell in row[1:])
    assert "n3" not in question
    assert "r2c3 left pushes the box that stands on r2c3" in question


def test_the_lecturers_conventions_are_stated_and_kept(tmp_path):
    flags = ["-i", "dfs", "--order", "RLDU", "--child", "first", "--goal-test", "generated"]
    _, question, key = write(tmp_path, *flags, level=PAIR)
    for words in ("right, left, down, up", "the lowest number goes first", "as it joins"):
        assert words in question
    assert steps_of(key)[0][5].startswith("n1 r3c4 down: new")
    assert steps_of(key)[1][1] == "n1; r3c4 down"


@pytest.mark.parametrize("algorithm", ["bfs", "iddfs", "greedy-dfs", "weighted-astar", "idastar"])
def test_the_tree_names_every_node_once(tmp_path, algorithm):
    key = write(tmp_path, "-i", algorithm, "--prune", "all", kind="md")[2]
    names = re.findall(r"^ *- \**n(\d+) (?!see below)", key, re.MULTILINE)
    assert len(names) > 10
    first = int(algorithm == "iddfs")  # whose first round expands nothing
    assert sorted(map(int, names)) == list(range(first, first + len(names)))


def test_the_key_names_what_a_beam_drops(tmp_path):
    _, question, key = write(tmp_path, "-i", "beam", "--beam-width", 2)
    assert "Run Beam search on this board" in question
    drops = [row[6].partition("Dropped: ")[2] for row in steps_of(key)]
    assert drops[:6] == ["", "", "", "n10", "n11", ""]
    assert "n10 f=7 dropped" in key


def test_hill_climbing_is_asked_without_restarts(tmp_path):
    _, question, key = write(tmp_path, "-i", "hill-climbing")
    assert "There are no restarts." in question
    [only] = steps_of(key)
    assert only[6].endswith("Dropped: n1, n2")
    assert only[7] == "empty"


def test_long_variants_get_a_larger_room(tmp_path):
    key = write(tmp_path, "--variants", 1, "--steps", "20-30", "--seed", 1, level=None)[2]
    assert 20 < len(steps_of(key)) <= 31
    assert len(re.findall(r"[$*]", steps_of(key)[0][2])) == 3


def test_every_built_in_part_has_its_words():
    assert _HEURISTICS.keys() == {name for name, one in HEURISTICS.items() if not one.plugin}
    assert {*_PRUNINGS, "corral"} == {*ALL_RULES}


@pytest.mark.parametrize(
    ("kind", "written"),
    [
        ("html", r"=倉庫 \input{x} &lt;b&gt;|*é*"),
        ("md", r"=倉庫 \\input\{x\} \<b\>\|\*é\*"),
        ("csv", f"Question: {TITLE}"),
        ("tex", r"=倉庫 \textbackslash{}input\{x\} {<}b{>}|\allowbreak{}{*}é{*}"),
    ],
)
def test_a_title_stays_text(tmp_path, kind, written):
    question = write(tmp_path, level=f"{LOOP}Title: {TITLE}", kind=kind)[1]
    assert written in question
    assert (r"\letter{倉}{5009}" in question) == (kind == "tex")


def test_latex_joins_an_accent_to_its_letter(tmp_path):
    assert "Question: é" in write(tmp_path, level=f"{LOOP}Title: e\u0301", kind="tex")[1]


def test_latex_makes_no_quotation_marks_of_a_title(tmp_path):
    assert ",{},a'{}'" in write(tmp_path, level=f"{LOOP}Title: ,,a''", kind="tex")[1]


@pytest.mark.parametrize(
    ("kind", "mark"), [("md", "#  @x"), ("csv", "wall,player on a dead square")]
)
def test_the_player_does_not_hide_a_dead_square(tmp_path, kind, mark):
    level = "######\n#@$ .#\n######\n"
    assert mark in write(tmp_path, "--prune", "dead-square", level=level, kind=kind)[1]


def test_one_file_has_the_key_last(tmp_path):
    run("worksheet", "-", "-o", tmp_path / "both.md", input=LOOP)
    parts = re.findall(r"^# (.*):", (tmp_path / "both.md").read_text("utf-8"), re.MULTILINE)
    assert parts == ["Question", "Your steps", "Key"]


@pytest.mark.parametrize(("steps", "cut"), [(5, True), (6, False)])
def test_a_long_search_is_cut_and_says_so(tmp_path, steps, cut):
    result, question, key = write(tmp_path, "--steps", steps)
    said = [
        "stops after step 5" in result.stderr,
        "Stop after 5 steps" in question,
        "is cut" in key,
    ]
    assert said == [cut] * 3


@pytest.mark.parametrize(
    ("level", "flags", "words"),
    [
        (LOOP, ["-i", "fess"], "FESS cannot be worked by hand"),
        (VAST, [], "too large to work by hand"),
        (SOLVED, [], "nothing to ask"),
        (LOOP, ["--steps", "8-6"], "a range such as 6-8"),
        (LOOP, ["--variants", 2], "either FILE"),
        (None, ["--variants", 2, "-a", "tree", "--seed", 1], "0 of them had a duplicate"),
        (None, ["--variants", 200, "--steps", 30, "--seed", 1], "solved in that many steps"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, monkeypatch, level, flags, words):
    monkeypatch.setattr(variants, "_TRIES", 300)
    monkeypatch.setattr(variants, "_TRIES_A_VARIANT", 1)
    result, question, key = write(tmp_path, *flags, level=level)
    assert (result.exit_code, question, key) == (2, None, None)
    assert words in result.stderr


def test_variants_meet_every_demand_and_repeat(tmp_path):
    flags = ["--variants", 4, "--steps", "6-8", "--seed", 5]
    keys = write(tmp_path, *flags, level=None)[2]
    assert write(tmp_path, *flags, level=None)[2] == keys
    rooms, sizes, entries = set(), [], []
    for key in keys.split("Key: ")[1:]:
        level = loads(re.search(r"Level:,(.*)", key)[1])[0]
        rooms.add(
            fingerprint(Level(tuple(r.replace("$", " ").replace("*", ".") for r in level.rows)))
        )
        search = Search(level, Settings(algorithm="astar", heuristic="manhattan", prune="corner"))
        assert search.run() == "solved"
        counters = search.snapshot().counters
        assert search.result().solution.pushes < counters.expanded in range(6, 9)
        assert counters.duplicate
        assert any(re.match(r"n\d+(\(\d+\)), n\d+\1", row[7]) for row in steps_of(key))
        sizes.append(counters.generated)
        entries.append(sum(row[7].count("(") for row in steps_of(key)))
    assert len(rooms) == 4
    assert max(sizes) <= 1.25 * min(sizes)
    assert max(entries) <= 1.5 * min(entries)
