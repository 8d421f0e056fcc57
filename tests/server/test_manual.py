"""The manual as it is served, and its commands for someone who has none of ours on the PATH."""

import ast
import html
import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path, PurePosixPath, PureWindowsPath
from urllib.parse import urldefrag, urljoin

import pytest
import requests

from sokoscope.server.commands.cli import COMMANDS
from sokoscope.server.http.pages import PAGES
from sokoscope.server.manual.contents import manual_files
from sokoscope.server.manual.programs import as_typed, for_shell, program

ROOT = Path(__file__).parents[2]
SCRIPTS = Path(sysconfig.get_path("scripts"))
BARE = os.environ | {"PATH": os.defpath}
PLAIN_COMMAND = re.compile(rf"(?<![\w/.])(?<!Written by )sokoscope ({'|'.join(COMMANDS)})\b")

in_a_venv = pytest.mark.skipif(
    sys.prefix == sys.base_prefix or os.name == "nt", reason="needs a .venv and a POSIX shell"
)


def typed(command, folder):
    return subprocess.run(command, shell=True, cwd=folder, env=BARE, capture_output=True, text=True)


def code(page):
    return "\n".join(map(html.unescape, re.findall(r"<code[^>]*>(.*?)</code>", page, re.DOTALL)))


def test_every_link_anchor_and_picture_is_served(server):
    top = f"{server.url}/help/"
    served = {top + name: requests.get(top + name) for name in manual_files()}
    links = [f"{top}docs/{page.help}" for page in PAGES]
    for address, reply in served.items():
        assert reply.ok, address
        if address.endswith(".md"):
            article = reply.text.partition("<main>")[2]
            assert not re.search(r"<[^>]* style=", article)
            links += [urljoin(address, to) for to in re.findall(r'(?:href|src)="(.*?)"', article)]
    for address, anchor in map(urldefrag, links):
        if address.startswith(server.url):
            assert address in served
            assert not anchor or f'id="{anchor}"' in served[address].text, (address, anchor)
    for name in "pyproject.toml", "docs/%2e%2e/setup.py", "docs/absent.md":
        assert requests.get(top + name).status_code == 404


@in_a_venv
def test_the_manuals_commands_run_as_shown_and_only_its_owner_sees_paths(start_server, tmp_path):
    url = start_server(env=BARE).url
    pages = [name for name in manual_files() if name.endswith(".md")]
    shown = "\n".join(code(requests.get(f"{url}/help/{name}").text) for name in pages)
    assert not PLAIN_COMMAND.findall(re.sub(r"(?m)^uvx .*", "", shown))  # uvx finds its own
    assert not re.findall(r"(?m)^(?:\$ )?(?:python|dask|jupyter|pytest|pip install [^.]) .*", shown)

    (tmp_path / "program.py").write_text("import sokoscope.solver")
    for ending in "exercise planner", "python program.py":
        command = re.search(rf"(?m)^(?:\$ )?(.*{ending})$", shown)[1]
        assert typed(command, tmp_path).returncode == 0

    sheet = (tmp_path / "planner/sheet.md").read_text()
    solve = re.search(r"(?m)^.* solve large.xsb .*", sheet)[0]
    assert "Expanded 1 node" in typed(solve, tmp_path / "planner").stdout
    assert not any(PLAIN_COMMAND.search(file.read_text()) for file in tmp_path.glob("planner/*"))

    shared = start_server("--proxy", "https://class.example.edu", env=BARE).url
    for path in "/", "/help/docs/commands.md":
        assert '/sokoscope"' in re.search(r'"command": "[^,]*', requests.get(url + path).text)[0]
        assert '"command": "sokoscope"' in requests.get(shared + path).text
    assert "<code>sokoscope solve" in requests.get(f"{shared}/help/docs/commands.md").text


@in_a_venv
def test_the_terminals_advice_runs_as_shown(tmp_path):
    refusal = typed(f"{for_shell(SCRIPTS / 'sokoscope')} compare --no-such-flag", tmp_path).stderr
    advised = typed(re.search(r"Try '(.*)' for help", refusal)[1], tmp_path)
    assert "compare FILE --ladder" in advised.stdout
    assert not PLAIN_COMMAND.search(advised.stdout)


@in_a_venv
def test_a_name_is_short_only_if_it_finds_our_program(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(SCRIPTS))
    monkeypatch.setenv("UV", "uv")  # as uvx does
    assert program("sokoscope") == for_shell(SCRIPTS / "sokoscope")
    monkeypatch.delenv("UV")
    assert as_typed("a | sokoscope check -\npython x") == "a | sokoscope check -\npython x"
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in "sokoscope", "python":  # as pipx links a script
        (tmp_path / name).symlink_to(SCRIPTS / name)
    assert (program("sokoscope"), program("python")) == ("sokoscope", for_shell(SCRIPTS / "python"))
    (tmp_path / "sokoscope").unlink()
    (tmp_path / "sokoscope").touch(0o755)  # another installation
    assert program("sokoscope") == for_shell(SCRIPTS / "sokoscope")


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (PurePosixPath("/home/ann/s/sokoscope"), "~/s/sokoscope"),
        (PurePosixPath("/home/ann/AI $5/sokoscope"), "~/'AI $5/sokoscope'"),
        (PurePosixPath("/home/anna/a b/sokoscope"), "'/home/anna/a b/sokoscope'"),
        (PureWindowsPath(r"C:\Ann Lee\.venv\sokoscope"), r'C:\"Ann Lee"\.venv\sokoscope'),
    ],
)
def test_a_path_is_quoted_for_the_shell(path, expected, monkeypatch):
    monkeypatch.setenv("HOME", "/home/ann")
    assert for_shell(path) == expected


def test_no_new_message_names_a_plain_command():
    """Those listed are spelled where they are printed, or are saved for other computers."""
    naming = set()
    for file in (*ROOT.glob("server/**/*.py"), *ROOT.glob("solver/**/*.py")):
        text = file.read_text(encoding="utf-8")
        if PLAIN_COMMAND.search(text) and "as_typed(" not in text:
            nodes = list(ast.walk(ast.parse(text)))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            values = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
            naming |= {file.name for value in values if PLAIN_COMMAND.search(str(value))}
    for file in (*ROOT.glob("static/js/**/*.js"), *ROOT.glob("templates/*.html")):
        text = re.sub(r"/\*.*?\*/|\{#.*?#\}", "", file.read_text(encoding="utf-8"), flags=re.DOTALL)
        if PLAIN_COMMAND.search(text):
            naming.add(file.name)
    assert naming == {"endings.py", "judging.py", "recipe.py"}
