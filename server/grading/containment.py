"""What a submission's commands can see and do: bubblewrap, and the system's own limits."""

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from sokoscope import server, solver
from sokoscope.server.grading.warden import DISK_MEGABYTES
from sokoscope.solver.message import Message, sentences

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/nix/store")
_KEPT_VARIABLES = ("PATH", "LANG", "PYTHONPATH", "JAVA_HOME", "SYSTEMROOT", "COMSPEC", "PATHEXT")
_SPARE_TASKS = 1024
"""Processes and threads that the system allows beyond those that the user has already."""


@dataclass(frozen=True)
class Containment:
    bubblewrap: tuple[str, ...]
    """The start of its command. Empty if it is not used."""
    most_tasks: int
    message: str = ""
    """What is contained, and what is not."""

    @property
    def own_processes(self) -> int:
        """Those that bubblewrap adds to a submission's."""
        return 2 if self.bubblewrap else 0

    def finds(self, program: str) -> bool:
        if os.name == "nt":  # its shell has commands of its own, which cannot be looked up
            return True
        return not _fault(self, ["/bin/sh", "-c", 'command -v "$0"', program])

    def wrap(self, command: list[str], work: Path, given: Path, temporary: Path) -> list[str]:
        """It may write in `work` and `temporary`, and read `given`."""
        if os.name == "nt":
            return command
        # The warden stops it sooner. These hold between two of its looks. dash spells -u as -p.
        limits = (
            f"ulimit -c 0; ulimit -f {DISK_MEGABYTES * 2048}; "
            f"ulimit -u {self.most_tasks} || ulimit -p {self.most_tasks}"
        )
        command = ["/bin/sh", "-c", f'{{ {limits}; }} 2>/dev/null; exec "$@"', "sh", *command]
        if not self.bubblewrap:
            return command
        program, *mounts = self.bubblewrap
        own, level, spare = str(work), str(given), str(temporary)
        return [
            *(program, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"),
            *("--proc", "/proc", "--dev", "/dev", "--bind", spare, "/dev/shm"),
            *("--bind", spare, "/tmp", *mounts),
            *("--bind", own, own, "--bind", spare, spare, "--ro-bind", level, level),
            *("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", own, "--", *command),
        ]


def environment(home: Path) -> dict[str, str]:
    """None of the marker's own variables, which may hold secrets, but the few that tools need."""
    kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    folders = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(home))
    return kept | folders | _for_python()


def _for_python() -> dict[str, str]:
    return {
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "OMP_NUM_THREADS": "1",  # else NumPy's threads spend CPU time on every core
    }


def contain(readable: Iterable[Path], private: Iterable[Path], *, wanted: bool) -> Containment:
    """With bubblewrap, if it is `wanted`, installed, and can start our Python."""
    plain = Containment((), _tasks_in_use() + _SPARE_TASKS)
    if not wanted:
        why = Message("Bubblewrap is turned off.", code="bubblewrap_off")
    elif sys.platform != "linux":
        why = Message("Bubblewrap runs only on Linux.", code="bubblewrap_not_linux")
    elif not (program := shutil.which("bwrap")):
        why = Message("Bubblewrap (bwrap) is not installed.", code="bubblewrap_missing")
    else:
        wrapped = replace(plain, bubblewrap=(program, *_mounts(readable, private)))
        if not (fault := _fault(wrapped, [sys.executable, "-Pc", "import sokoscope.solver"])):
            contained = Message(
                "Contained by bubblewrap: a submission has no network, writes only to its own "
                "copy, and cannot see the level files, the other submissions or the marks.",
                code="contained",
            )
            return replace(wrapped, message=contained)
        why = Message(
            "Bubblewrap is installed, but cannot run ({cause}).",
            code="bubblewrap_fails",
            cause=fault,
        )
    exposed = Message(
        "So submissions are NOT contained. The limits guard against accidents, but a submission "
        "can use the network, and can read or change whatever you can, the hidden levels and the "
        "marks included.",
        code="not_contained",
    )
    return replace(plain, message=sentences(why, exposed))


def _mounts(readable: Iterable[Path], private: Iterable[Path]) -> list[str]:
    """The system and our Python, less whatever private lies within them."""
    python = [sys.prefix, sys.base_prefix, site.getusersitepackages()]
    packages = [*solver.__path__, *server.__path__]
    libraries = filter(os.path.isabs, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    shown = {Path(path) for path in (*_SYSTEM, *python, *packages, *libraries)} | set(readable)
    shown |= {path.resolve() for path in shown}
    steps = {path: ["--ro-bind-try", str(path), str(path)] for path in shown}
    covered = []
    for path in map(Path.resolve, private):
        for folder in shown:
            if folder.resolve() in path.parents and path.exists():
                place = folder / path.relative_to(folder.resolve())
                if place in shown:
                    continue
                if path.is_dir():
                    steps[place] = ["--tmpfs", str(place)]
                    covered += ["--remount-ro", str(place)]
                else:
                    steps[place] = ["--ro-bind", os.devnull, str(place)]
    return [word for path in sorted(steps) for word in steps[path]] + covered


def _fault(containment: Containment, trial: list[str]) -> str:
    with TemporaryDirectory(prefix="sokoscope-") as name:
        folder = Path(name).resolve()
        ended = subprocess.run(
            containment.wrap(trial, folder, folder, folder),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=environment(folder),
            check=False,
        )
    lines = ended.stderr.decode(errors="replace").splitlines() or [str(ended.returncode)]
    return lines[-1] if ended.returncode else ""


def _tasks_in_use() -> int:
    return sum(one.info["num_threads"] or 1 for one in psutil.process_iter(["num_threads"]))
