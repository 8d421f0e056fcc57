"""Keeps .venv installed and the engine compiled. It needs nothing but Python.

Old Pythons must be able to parse this file and the scripts, or they could not be told so.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Sokoscope needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

import hashlib
import json
import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("solver", "server", "static", "templates", "levels")
VENV = ROOT / ".venv"
KEEP_AS_IS = VENV / "keep-as-is"
"""Whoever creates this file looks after .venv and the engine's build."""
STAMPS = VENV / "sokoscope-stamps-1"
"""For each step of the set-up, a digest of what it was last done with."""

NO_VENV = (
    "Python could not make a virtual environment. "
    "On Debian or Ubuntu, run: sudo apt install python3-venv"
)
NO_COMPILER = """The engine could not be compiled, so it runs interpreted, which is much slower.
It needs a C compiler and Python's headers; install them and run this again.
  Debian, Ubuntu: sudo apt install gcc python3-dev
  macOS:          xcode-select --install
  Windows:        Microsoft C++ Build Tools"""


def tool(name: str) -> str:
    return str(VENV / "Scripts" / f"{name}.exe" if os.name == "nt" else VENV / "bin" / name)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str) -> bool:
    return subprocess.run(command, stdout=subprocess.DEVNULL).returncode == 0


def updated_apt() -> list[str]:
    """The command for apt-get as root, or nothing if that would need a password."""
    sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if sudo and not (shutil.which("sudo") and succeeds(*sudo, "true")):
        return []
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    succeeds(*apt, "update")  # one broken source need not stop an install
    return apt


def prepare(*extras: str) -> None:
    """Do whatever part of the set-up is missing or out of date."""
    if KEEP_AS_IS.exists():
        return
    try:
        _make_venv()
        _install(extras)
        _compile()
    except KeyboardInterrupt:
        sys.exit(130)


def become(*command: str) -> NoReturn:
    """Hand this process over to a command, so that signals reach it."""
    if os.name != "nt":
        os.execv(command[0], command)
    child = subprocess.Popen(command)
    try:
        sys.exit(child.wait())
    except KeyboardInterrupt:  # the child hears it too
        sys.exit(child.wait())


def _digest(*inputs: object) -> str:
    return hashlib.sha256(json.dumps(inputs, default=str).encode()).hexdigest()


def _is_done(step: str, digest: str) -> bool:
    return (STAMPS / step).is_file() and (STAMPS / step).read_text() == digest


def _mark_done(step: str, digest: str) -> None:
    STAMPS.mkdir(exist_ok=True)
    (STAMPS / step).write_text(digest)


def _run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


def _must(failure: str, *command: str) -> str:
    done = _run(*command)
    if done.returncode:
        sys.exit(f"{done.stdout}\n{failure}")
    return done.stdout


def _make_venv() -> None:
    """A .venv holds absolute paths, so it breaks when the checkout or its Python moves."""
    if Path(tool("python")).exists() and _is_done("venv", _digest(ROOT)):
        return
    say("Making .venv ...")
    clear = ["--clear"] if STAMPS.exists() else []  # one that someone else made is only added to
    python = getattr(sys, "_base_executable", sys.executable)  # .venv may be the active one
    _must(NO_VENV, python, "-m", "venv", *clear, str(VENV))
    _mark_done("venv", _digest(ROOT))


def _install(extras: tuple[str, ...]) -> None:
    text = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    config = tomllib.loads(text)
    project = config["project"]
    groups = {"dependencies": config["build-system"]["requires"] + project["dependencies"]}
    groups.update({f"{name} tools": project["optional-dependencies"][name] for name in extras})
    pip = (tool("python"), "-m", "pip", "install", "--disable-pip-version-check")
    for name, requirements in groups.items():
        if not _is_done(name, _digest(requirements)):
            say(f"Installing the {name} ...")
            _must(f"The {name} could not be installed. Is the network up?", *pip, *requirements)
            _mark_done(name, _digest(requirements))
    if not _is_done("project", _digest(text)):
        say("Installing Sokoscope and compiling its engine, which can take a few minutes ...")
        sources = _engine_sources()
        _remove_compiled()
        _must("Sokoscope could not be installed.", *pip, "--no-deps", "--no-build-isolation", "-e.")
        _mark_done("project", _digest(text))
        if _is_compiled():
            _mark_done("engine", _digest(sources))


def _engine_sources() -> list[tuple[Path, int]]:
    solver = ROOT / "solver"
    paths = [ROOT / "setup.py", *solver.rglob("*.h")]
    for declarations in solver.rglob("*.pxd"):
        paths += [declarations.with_suffix(suffix) for suffix in (".pxd", ".py", ".pyx")]
    return sorted((path, path.stat().st_mtime_ns) for path in paths if path.exists())


def _compiled_modules() -> list[Path]:
    return [path for pattern in ("*.so", "*.pyd") for path in (ROOT / "solver").rglob(pattern)]


def _is_compiled() -> bool:
    built = {path.with_name(path.name.partition(".")[0]) for path in _compiled_modules()}
    return built == {path.with_suffix("") for path in (ROOT / "solver").rglob("*.pxd")}


def _remove_compiled() -> None:
    """A compiled module hides its source, and compiled and interpreted ones do not mix."""
    for path in _compiled_modules():
        path.unlink()


def _compile() -> None:
    sources = _digest(_engine_sources())
    if _is_done("engine", sources) and _is_compiled():
        return
    say("Compiling the engine ...")
    _remove_compiled()
    build = (tool("python"), "setup.py", "build_ext", "--inplace")
    output = _must("The engine's sources have an error.", *build)
    # The modules are optional, so a compiler's failure is only a warning.
    failure = re.search(r"building extension .* failed.*", output)
    if _is_compiled() and not failure:
        _mark_done("engine", sources)
    else:
        _remove_compiled()
        say("\n".join([*re.findall(r".*error:.*", output)[:5], failure[0] if failure else ""]))
        say(NO_COMPILER)


def node_tool(name: str) -> str:
    """A program that package.json asks for, installed first if need be."""
    if not (npm := shutil.which("npm")):
        sys.exit("The JavaScript checks need Node.js, and npm is not on the PATH.")
    if subprocess.run([npm, "ls"], cwd=ROOT, capture_output=True).returncode:
        subprocess.run([npm, "install", "--no-audit", "--no-fund"], cwd=ROOT, check=True)
    return shutil.which(name, path=ROOT / "node_modules/.bin") or name
