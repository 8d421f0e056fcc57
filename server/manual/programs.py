"""What this user has to type to run Sokoscope, or the Python that has it.

Texts name the programs plainly. Someone who came by `scripts/start` has none of them on the PATH,
so whatever shows a command puts in the name that works, from any folder.
"""

import os
import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path, PurePath, PureWindowsPath

PROGRAM = re.compile(
    r"(?P<before>^[ \t]*(?:\$ )?|[|:] |&& |`)(?P<name>sokoscope|python|dask)(?= [-\w])",
    re.MULTILINE,
)
"""One of the environment's programs, where a command starts, with an argument after it."""


def program(name: str) -> str:
    """The bare name if that finds this environment's program, or else its path."""
    folder = Path(sysconfig.get_path("scripts"))
    if sys.prefix == sys.base_prefix or _is_on_path(name, folder):
        return name
    return for_shell(folder / name)


def as_typed(text: str, spell: Callable[[str], str] = program) -> str:
    """The text, with each of its commands as this user has to type it."""
    return PROGRAM.sub(lambda found: found["before"] + spell(found["name"]), text)


def for_shell(path: PurePath) -> str:
    if isinstance(path, PureWindowsPath):
        # PowerShell takes a command that starts with a quote for a string, so the drive stays out.
        parts = (part if re.fullmatch(r"[\w.-]+", part) else f'"{part}"' for part in path.parts[1:])
        return path.anchor + "\\".join(parts)
    home = os.environ.get("HOME", "").rstrip("/")
    if home and path.is_relative_to(home):
        return f"~/{shlex.quote(str(path.relative_to(home)))}"
    return shlex.quote(str(path))


def _is_on_path(name: str, folder: Path) -> bool:
    # uvx and uv run set UV, and give us a PATH that no other terminal has.
    if "UV" in os.environ or not (found := shutil.which(name)):
        return False
    # pipx and uv link to a script. A link to Python, though, leaves the environment behind.
    target = Path(found) if name == "python" else Path(found).resolve()
    return target.parent.resolve() == folder.resolve()
