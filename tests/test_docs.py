"""The examples in the README and the docs, run as they stand.

A `pycon` block is a doctest, and a `python` block must run. In a `console` block, each
`$ sokoscope` line must print what follows it, and `$ cat FILE` makes that file. `...` stands for
any text.
"""

import doctest
import re
import shlex
from dataclasses import fields
from pathlib import Path

import pytest
from support.commands import run

from sokoscope import solver
from sokoscope.server.commands.cli import COMMANDS
from sokoscope.solver.search.registry import CHOICES

ROOT = Path(__file__).parent.parent
PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
EXAMPLE = re.compile(r"^```(pycon|python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def check_console(block):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        program, *arguments = shlex.split(command, comments=True)
        if program == "cat":
            Path(*arguments).write_text(shown, encoding="utf-8")
            continue
        assert program == "sokoscope", "put what cannot run as a test in an `sh` block"
        printed = run(*arguments).stdout
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(shown, printed, flags), f"{command}\n{printed}"


@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if EXAMPLE.search(text)])
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, block in EXAMPLE.findall(PAGES[page]):
        if language == "console":
            check_console(block)
        elif language == "python" and not block.startswith(">>>"):
            exec(block, names)
        else:
            test = doctest.DocTestParser().get_doctest(block, names, page, page, 0)
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            assert not runner.run(test, clear_globs=False).failed
            names = test.globs


def test_every_command_setting_and_choice_is_documented():
    expected = [f"`sokoscope {name}" for name in COMMANDS]
    expected += [f"`--{field.name.replace('_', '-')}`" for field in fields(solver.Settings)]
    expected += [f"`{name}`" for choices in CHOICES.values() for name in choices]
    assert [text for text in expected if text not in PAGES["commands.md"]] == []


def test_every_public_name_is_documented():
    assert [name for name in solver.__all__ if f"`{name}" not in PAGES["library.md"]] == []
