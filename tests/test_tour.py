"""docs/tour.md, followed to the letter in a copy of the solver."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TOUR = (ROOT / "docs/tour.md").read_text(encoding="utf-8")
CODE = r":\n\n```(?:py)?\n(.*?)^```"


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python on a solver that has the tour's additions."""
    copy = tmp_path_factory.mktemp("tour") / "sokoscope"
    shutil.copytree(ROOT / "solver", copy / "solver")
    for path, code in re.findall(rf"Save this as `(\S+)`{CODE}", TOUR, re.M | re.S):
        (copy / path).write_text(code)
    ((path, code),) = re.findall(rf"Add this to `(\S+)`[^:]*{CODE}", TOUR, re.M | re.S)
    before, rest = (copy / path).read_text().split("    ),\n)\n", 1)
    (copy / path).write_text(f"{before}    ),\n{code})\n{rest}")

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(copy.parent)}
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_every_stop_is_where_the_tour_says():
    stops = re.findall(r"^\| \d+ \| `(\S+)` \| (.*?) \|", TOUR, re.M)
    assert len(stops) == 10
    for path, names in stops:
        for name in re.findall(r"`(\S+)`", names):
            assert re.search(rf"\b{name}\b", (ROOT / path).read_text("utf-8")), (path, name)


@pytest.mark.slow
def test_the_commands_print_what_is_shown(python):
    examples = re.findall(r"^\$ sokoscope (.*)\n(.*)", TOUR, re.M)
    assert examples
    main = "from sokoscope.server.commands.cli import main; main()"
    for arguments, shown in examples:
        printed = python("-c", main, *shlex.split(arguments))
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.slow
def test_the_additions_are_checked_against_brute_force(python):
    names = ["rows-and-columns", "cautious", "top-row"]
    tests = ["tests/engine/test_against_oracle.py", "-k", " or ".join(names)]
    printed = python("-m", "pytest", "-v", "-p", "no:cacheprovider", *tests)
    for name in names:
        assert re.search(rf"{name}.* PASSED", printed)
