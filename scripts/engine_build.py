"""Keeps the checkout's engine compiled. Run by .venv's Python, it is the builder.

The builder is a process of its own, so that the server can run meanwhile. It ends with the
process whose id it is given, and the next one goes on from there.
"""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import compiler
from environment import (
    KEEP_AS_IS,
    ROOT,
    digest,
    install,
    install_group,
    is_done,
    locked,
    mark_done,
    run,
    say,
    settings,
    tool,
)

INTERPRETED = "The engine could not be compiled, so it runs interpreted, which is much slower."
NEEDS = """It needs a C compiler and Python's headers; install them and run this again.
  Debian, Ubuntu: sudo apt install gcc python3-dev
  macOS:          xcode-select --install
  Windows:        Microsoft C++ Build Tools"""


def discard_if_outdated() -> bool:
    """Whether the engine needs compiling. Until that is done, it runs interpreted."""
    if KEEP_AS_IS.exists() or _is_current():
        return False
    with suppress(BlockingIOError), locked("engine", wait=False):  # else its holder has done this
        if not _is_current():
            _remove_compiled()
    return True


def start_builder() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [tool("python"), __file__, str(os.getpid())],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        # Ctrl-C is for the parent.
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        preexec_fn=None if os.name == "nt" else _ignore_interrupts,
    )


def prepare(*extras: str) -> None:
    """Do whatever part of the set-up is missing or out of date, and wait for the engine."""
    install(*extras)
    if discard_if_outdated():
        say("Compiling the engine, which takes about a minute the first time ...")
        try:
            if start_builder().wait():
                sys.exit(1)
        except KeyboardInterrupt:
            sys.exit(130)


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _sources() -> str:
    solver = ROOT / "solver"
    paths = [ROOT / "setup.py", *solver.rglob("*.h")]
    for declarations in solver.rglob("*.pxd"):
        paths += [declarations.with_suffix(suffix) for suffix in (".pxd", ".py", ".pyx")]
    return digest(sorted((path, path.stat().st_mtime_ns) for path in paths if path.exists()))


def _compiled_modules() -> list[Path]:
    return [path for pattern in ("*.so", "*.pyd") for path in (ROOT / "solver").rglob(pattern)]


def _is_whole() -> bool:
    built = {path.with_name(path.name.partition(".")[0]) for path in _compiled_modules()}
    return built >= {path.with_suffix("") for path in (ROOT / "solver").rglob("*.pxd")}


def _is_current() -> bool:
    return is_done("engine", _sources()) and _is_whole()


def _remove_compiled() -> None:
    """A compiled module hides its source. For why `memory` goes first, see solver/compiled.py."""
    for path in sorted(_compiled_modules(), key=lambda path: not path.name.startswith("memory.")):
        path.unlink()


def _build() -> None:
    sources = _sources()
    _remove_compiled()
    if not compiler.has_headers():
        return say(f"{INTERPRETED}\n{NEEDS}")
    try:
        install_group("build tools", settings()["build-system"]["requires"])
        if compiler.needs_zig():
            install_group("compiler", [compiler.ZIG], compiler.DOWNLOADING_ZIG)
    except SystemExit as failure:
        return say(f"{failure}\n{INTERPRETED}")
    done = run(tool("python"), "setup.py", "build_ext", "--inplace")
    if done.returncode:
        sys.exit(f"{done.stdout}\nThe engine's sources have an error.")
    if not _is_whole():  # the modules are optional, so a compiler's failure is only a warning
        errors = re.findall(r".*error:.*|building extension .* failed.*", done.stdout)
        return say("\n".join([*errors[:5], INTERPRETED, NEEDS]))
    mark_done("engine", sources)
    return say("The engine is compiled.")


def _end_with(parent: int) -> None:
    import psutil  # only .venv has it

    def end_children(process: Any) -> None:
        for child in process.children():
            with suppress(psutil.Error):
                child.suspend()  # or it might start another
                end_children(child)
                child.kill()

    with suppress(psutil.Error):
        watched = psutil.Process(parent)
        while watched.is_running() and watched.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    end_children(psutil.Process())
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with, args=(int(sys.argv[1]),), daemon=True).start()
    with locked("engine"):
        if not _is_current():
            _build()
