"""The engine's build, with the real scripts and setup.py, in a checkout of two small modules."""

import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import compiler
import environment
import psutil
import pytest
from support.servers import is_alive, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="uses shell scripts")]

STAND_IN = """#!/bin/sh
# Writes what it is asked for. While a file `hang` or `fail` exists, it does that on one module.
for word; do [ "$last" = -o ] && output=$word; last=$word; done
echo "$output" >> "{log}"
echo half > "$output"
case $output in *other*.so)
  [ -e hang ] && touch hanging && exec sleep 60
  [ -e fail ] && exit 1;;
esac
echo whole > "$output"
"""


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(environment.ROOT / "scripts", tmp_path / "scripts")
    shutil.copy(environment.ROOT / "setup.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text("[build-system]\nrequires = []\n")
    (tmp_path / "solver/engine").mkdir(parents=True)
    for name in ("memory.py", "memory.pxd", "other.py", "other.pxd"):
        (tmp_path / "solver/engine" / name).touch()
    script(tmp_path / ".venv/bin/python", f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    monkeypatch.setattr(environment, "STAMPS", tmp_path / ".venv" / environment.STAMPS.name)
    environment.mark_done("build tools", environment.digest([]))
    script(tmp_path / "stand-in", STAND_IN.format(log=tmp_path / "log"))
    monkeypatch.setenv("CC", str(tmp_path / "stand-in"))
    return tmp_path


def start(checkout):
    wait = "import engine_build as e; e.discard_if_outdated() and e.start_builder().wait()"
    command = [sys.executable, "-c", wait]
    return subprocess.Popen(command, cwd=checkout / "scripts", stderr=subprocess.PIPE, text=True)


def published(checkout):
    modules = (checkout / "solver").rglob(f"*{EXTENSION_SUFFIXES[0]}")
    return {path.name.partition(".")[0]: path.read_text().strip() for path in modules}


def test_a_build_is_published_whole_or_not_at_all(checkout):
    (checkout / "fail").touch()
    assert "runs interpreted" in start(checkout).communicate()[1]
    assert published(checkout) == {}

    (checkout / "fail").rename(checkout / "hang")
    first = start(checkout)
    wait_until((checkout / "hanging").exists)
    second, helpers = start(checkout), psutil.Process(first.pid).children(recursive=True)
    (checkout / "hang").unlink()
    assert published(checkout) == {}
    first.kill()
    assert first.communicate()[1] == ""
    wait_until(lambda: not any(map(is_alive, helpers)))
    assert second.communicate()[1] == "The engine is compiled.\n"
    assert published(checkout) == {"_cython": "whole", "memory": "whole", "other": "whole"}
    linked = [Path(line).name for line in (checkout / "log").read_text().splitlines()]
    assert linked.count(f"memory{EXTENSION_SUFFIXES[0]}") == 2  # once more, as the first failed

    # MSVC gets none of setup.py's flags, so the C that it has marked must do without them.
    marked = checkout / "build/c/solver/engine/other.c"
    assert b"static CYTHON_SMALL_CODE void __Pyx_AddTraceback(" in marked.read_bytes()
    if shutil.which("cc"):
        headers = f"-I{sysconfig.get_path('include')}"
        subprocess.run(["cc", "-fsyntax-only", headers, marked], check=True)


@pytest.mark.parametrize(("program", "needed"), [("true", False), ("no-such-compiler", True)])
def test_pip_is_asked_for_zig_only_where_no_compiler_works(monkeypatch, program, needed):
    monkeypatch.setenv("CC", program)
    ask = "import backend; print(backend.get_requires_for_build_wheel())"
    done = subprocess.run(
        [sys.executable, "-c", ask],
        cwd=environment.ROOT / "scripts",
        capture_output=True,
        text=True,
        start_new_session=True,  # with no terminal to write to
    )
    assert done.stdout.strip() == str([compiler.ZIG] * needed)
    assert (compiler.DOWNLOADING_ZIG in done.stderr) == needed
