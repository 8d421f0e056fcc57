from pathlib import Path

import pytest
from support.commands import CORRIDOR, NO_GOAL, PAIR, ROOM, SOLVED, STUCK, records, run, titled

from sokoscope.server.commands import batch
from sokoscope.solver import engine
from sokoscope.solver.search.registry import CHOICES

MIXED = titled(One=CORRIDOR, Stuck=STUCK, Bad=NO_GOAL, Pair=PAIR, Done=SOLVED)
HOSTILE = "\x1b]0;x\x07\x9b2J\u202e[bold]x[/]"


def test_json_has_a_line_a_level_and_a_bad_level_costs_no_other():
    answers = records("solve", "-", input=MIXED)
    assert [(a["level"], a["title"], a["status"], a["pushes"]) for a in answers] == [
        (1, "One", "solved", 2),
        (2, "Stuck", "unsolvable", None),
        (3, "Bad", "invalid", None),
        (4, "Pair", "solved", 4),
        (5, "Done", "solved", 0),
    ]


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        ("--level 1,4-5", 0),
        ("--level 1-2", 1),
        ("--level 4 --node-limit 1", 1),
        ("--level 1-3", 2),
    ],
)
def test_exit_code_is_that_of_the_worst_level(flags, code):
    assert run("solve", "-", *flags.split(), input=MIXED).exit_code == code


def test_a_collection_ends_with_a_summary():
    summary = run("solve", "-", input=MIXED).stdout.splitlines()[-2]
    assert summary == "Solved 3 of 5 levels (3 proved minimal); 1 unsolvable; 1 invalid."


@pytest.mark.parametrize("flags", ["-i beam", "-i hill-climbing", "-i bfs --state boxes"])
def test_the_summary_does_not_call_giving_up_a_limit(flags):
    summary = run("solve", "-", *flags.split(), input=MIXED).stdout.splitlines()[-2]
    assert summary.endswith("; 1 given up with no proof; 1 invalid.")


@pytest.mark.parametrize(
    ("selection", "numbers"),
    [("2", [2]), ("3,1-2,3", [3, 1, 2]), ("twin", [2, 3]), ("40", [1]), ("1 - 2", [1, 2])],
)
def test_levels_are_chosen_by_number_or_title(selection, numbers):
    text = "\n".join(f"{CORRIDOR}Title: {title}\n" for title in ("40", "Twin", "Twin"))
    assert [a["level"] for a in records("solve", "-", "--level", selection, input=text)] == numbers


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("- --level 0", "the file has levels 1-5"),
        ("- --level 4-999999999", "the file has levels 1-5"),
        ("- -i quick", "unknown algorithm 'quick'; choose from auto"),
        ("- --prune corner,luck", "unknown prune 'luck'"),
        ("- --time-limit nan", "time limit must be 0 or more"),
        ("- --jobs 0", "--jobs"),
        ("missing.xsb", "cannot read missing.xsb"),
        (".", "cannot read ."),
    ],
)
def test_bad_usage_names_its_cause(arguments, cause):
    done = run("solve", *arguments.split(), input=MIXED)
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr


def test_jobs_change_neither_results_nor_order():
    text = MIXED + "\n" + titled(Room=ROOM)
    one, two = (records("solve", "-", "--jobs", jobs, input=text) for jobs in (1, 2))
    assert len(one) == 6
    assert [a | {"seconds": 0} for a in one] == [a | {"seconds": 0} for a in two]


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve", "in.xsb"],
        ["solve", "in.xsb", "--json"],
        ["solve", HOSTILE],
        ["solve", "in.xsb", HOSTILE],
        ["verify", "in.xsb", "rr"],
        ["compare", "in.xsb", "-i", "bfs"],
        ["compare", "in.xsb", "-i", "bfs", "--csv"],
    ],
)
def test_titles_and_file_names_cannot_drive_the_terminal(arguments):
    Path("in.xsb").write_text(f"{CORRIDOR}Title: {HOSTILE}\n", encoding="utf-8")
    output = run(*arguments).output
    assert "2J\\u202e[bold]x[/]" in output
    assert output.replace("\n", "").isprintable()


def test_help_describes_every_choice():
    words = " ".join(run("solve", "--help").stdout.split()).replace("- ", "-")
    for choices in CHOICES.values():
        assert all(choice.description in words for choice in choices.values())


@pytest.mark.parametrize("compiled", [True, False])
def test_an_uncompiled_engine_is_mentioned(monkeypatch, compiled):
    monkeypatch.setattr(engine, "COMPILED", compiled)
    assert ("not compiled" in run("solve", "-", input=CORRIDOR).stderr) != compiled


def test_only_an_installed_copy_is_told_to_install_a_compiler(monkeypatch, tmp_path):
    monkeypatch.setattr(engine, "COMPILED", False)
    assert "./scripts/start compiles it" in run("solve", "-", input=CORRIDOR).stderr
    monkeypatch.setattr(batch, "_START_SCRIPT", tmp_path / "absent")
    assert "Install a C compiler" in run("solve", "-", input=CORRIDOR).stderr
