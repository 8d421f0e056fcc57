"""`--symbols`, and the advice that names it."""

import json

import pytest
from click.testing import CliRunner

from sokoscope.server.commands.cli import COMMANDS, sokoscope

LETTERS = "######\n#&B X#\n######\n"


def run(*arguments, text=LETTERS):
    return CliRunner().invoke(sokoscope, arguments, input=text)


@pytest.mark.parametrize("name", sorted(set(COMMANDS) - {"exercise", "generate", "grade", "site"}))
def test_every_command_that_reads_levels_takes_symbols(name):
    assert "--symbols" in run(name, "--help").stdout


def test_symbols_solve_a_level():
    done = run("solve", "-", "--json", "--symbols", "&=player,B=box,X=goal")
    assert json.loads(done.stdout)["lurd"] == "RR"


@pytest.mark.parametrize("text", [LETTERS, "1 1 1 1 1\n1 3 4 2 1\n1 1 1 1 1\n"])
def test_a_refusal_names_the_option(text):
    done = run("solve", "-", text=text)
    assert (done.exit_code, "--symbols" in done.stderr) == (2, True)


def test_people_are_told_no_place_for_a_missing_player_and_programs_still_get_one():
    text = "#####\n# $.#\n#####\n"
    assert "row" not in run("list", "-", text=text).stdout
    error = json.loads(run("list", "-", "--json", text=text).stdout)["error"]
    assert (error["row"], error["column"]) == (1, 1)
