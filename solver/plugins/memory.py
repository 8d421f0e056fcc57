"""Ends a plugin's process when it holds too much memory.

It is measured from outside, which works on every system and on a loop inside C code. The systems'
own limits count address space, of which a library such as NumPy reserves far more than it uses.
"""

import math
import threading
import time
from contextlib import suppress

import psutil

_MEGABYTE = 2**20
_LOADING_BYTES = 128 * _MEGABYTE
"""The most that Python and a plugin's libraries may take without counting toward the limit."""
_SECONDS_BETWEEN_LOOKS = 0.02

_held: dict[int, int] = {}


def held_by_plugins() -> int:
    """The bytes in all the plugin processes that this one has started."""
    return sum(_held.copy().values())


class MemoryGuard:
    """Watches for as long as the process lives. A limit of 0 is none."""

    def __init__(self, pid: int, megabytes: float) -> None:
        self.tripped = False
        self._pid = pid
        self._limit = megabytes * _MEGABYTE or math.inf
        self._uncounted = _LOADING_BYTES
        threading.Thread(target=self._watch, daemon=True).start()

    def note_loaded(self) -> None:
        """What the process gains from here on counts in full."""
        with suppress(psutil.Error):
            self._uncounted = min(psutil.Process(self._pid).memory_info().rss, _LOADING_BYTES)

    def _watch(self) -> None:
        with suppress(psutil.Error):  # it has ended
            process = psutil.Process(self._pid)
            while (used := process.memory_info().rss) <= self._uncounted + self._limit:
                _held[self._pid] = used
                time.sleep(_SECONDS_BETWEEN_LOOKS)
            self.tripped = True
            process.kill()
        _held.pop(self._pid, None)
