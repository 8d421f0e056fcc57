"""Starts a plugin's process (see sandbox.py), and calls its functions."""

import json
import os
import re
import subprocess
import sys
import weakref
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from sokoscope.solver.errors import SokoscopeError
from sokoscope.solver.search.settings import Settings

LOAD_SECONDS = 10.0
CALL_SECONDS = 3.0

Square = tuple[int, int]
"""A row and a column, counted from 1."""


class PluginError(SokoscopeError):
    """A plugin cannot be loaded, or one of its functions failed."""


class PluginProcess:
    """Runs the file afresh. The process ends with `close`, with this object, or with ours."""

    def __init__(self, path: Path, megabytes: float = Settings.memory_limit) -> None:
        from sokoscope.solver.plugins.memory import MemoryGuard  # slow to import

        self._path = path
        self._megabytes = megabytes
        sandbox = Path(__file__).with_name("sandbox.py")
        process = subprocess.Popen(
            [sys.executable, "-BP", sandbox, path, str(LOAD_SECONDS), str(CALL_SECONDS)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Sets of strings then keep one order, so a search repeats.
            env=os.environ | {"PYTHONHASHSEED": "0"},
            start_new_session=True,  # Ctrl-C and Ctrl-Z are not for it
        )
        assert process.stdin
        assert process.stdout
        self._requests, self._replies = process.stdin, process.stdout
        self.close = weakref.finalize(self, _end, process)
        # It says who it is, since on Windows `process` may be only a launcher.
        self._guard = MemoryGuard(int(self._replies.readline() or process.pid), megabytes)
        self.functions: dict[str, str] = self._receive("loading", LOAD_SECONDS)
        """The docstring of each function that the file defines."""
        self._guard.note_loaded()

    def set_board(self, floor: Iterable[Square], goals: Iterable[Square]) -> None:
        self._send({"floor": sorted(floor), "goals": sorted(goals)})

    def call(self, function: str, player: Square, boxes: Iterable[Square]) -> int | None:
        """A whole number, a truth value, or None for infinity."""
        if function not in self.functions:
            raise PluginError(
                "{file} no longer defines {function}(position)",
                code="plugin_changed",
                file=self._path.name,
                function=function,
            )
        self._send([function, player, sorted(boxes)])
        value: int | None = self._receive(f"one call of {function}", CALL_SECONDS)
        return value

    def _send(self, request: object) -> None:
        with suppress(OSError):  # the reply, or its absence, says what happened
            self._requests.write(json.dumps(request).encode() + b"\n")
            self._requests.flush()

    def _receive(self, work: str, seconds: float) -> Any:
        line = self._replies.readline()
        if line.startswith(b"{"):
            reply = json.loads(line)
            if "error" in reply:
                raise PluginError("{report}", code="plugin_failed", report=reply["error"])
            return reply["value"]
        if self._guard.tripped:
            raise PluginError(
                "{file}: stopped, as {work} took it over the memory limit of {limit:,g} MB. A "
                "list or a cache that keeps growing?",
                code="plugin_memory",
                file=self._path.name,
                work=work,
                limit=self._megabytes,
            )
        if not line:
            raise PluginError(
                "{file}: {work} crashed Python, or ended it",
                code="plugin_crashed",
                file=self._path.name,
                work=work,
            )
        path = str(self._path).encode("ascii", "backslashreplace")  # as faulthandler spells it
        found = re.search(re.escape(path) + rb'", line (\d+)', self._replies.read())
        place = f"{self._path.name}, line {int(found[1])}" if found else self._path.name
        raise PluginError(
            "{place}: stopped, as {work} took over {seconds:g} s. An endless loop?",
            code="plugin_timeout",
            place=place,
            work=work,
            seconds=seconds,
        )


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError), process:  # closes its pipes, and waits for it
        pass
