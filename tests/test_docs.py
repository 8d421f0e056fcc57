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
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
}
EXAMPLE = re.compile(r"^```(pycon|python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def check_console(block):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        program, *arguments = shlex.split(command, comments=True)
        if program == "cat":
            Path(*arguments).write_text(shown, encoding="utf-8")
            continue
        assert program in ("sokoscope", "./scripts/start"), (
            "put what cannot run as a test in an `sh` block"
        )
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
    assert [text for text in expected if text not in PAGES["docs/commands.md"]] == []


def test_every_public_name_is_documented():
    assert [name for name in solver.__all__ if f"`{name}" not in PAGES["docs/library.md"]] == []


def prose(text):
    return re.sub(r"^ *```.*?^ *```", "", text, flags=re.MULTILINE | re.DOTALL)


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(PAGES[page]))


@pytest.mark.parametrize("page", PAGES)
def test_links_and_anchors_lead_somewhere(page):
    for file, anchor in links(page):
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target.read_text("utf-8")), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
            assert anchor in anchors, f"{file}#{anchor}"


@pytest.mark.parametrize("index", ["README.md", "docs/README.md"])
def test_every_page_is_listed(index):
    listed = {Path(file).name for file, _ in links(index)} | {"README.md"}
    assert {Path(page).name for page in PAGES} <= listed
