"""Tells an endless loop from a slow model, as far as that can be done."""

import faulthandler
import math
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from types import FrameType
from typing import NamedTuple, Self

from sokoscope.solver.message import Message
from sokoscope.solver.plugins.sandbox.faults import here
from sokoscope.solver.plugins.sandbox.link import Link

_BEAT_SECONDS = 0.1
_GRACE_SECONDS = 1.0
_FIRST_NOTE_SECONDS = 4
_LONGEST_WAIT = 10**6
_FRAMES_SEEN = 200


class Patience(NamedTuple):
    """How long one piece of work may last."""

    seconds: float
    plain_seconds: float
    """Of computing outside any installed library, which is what an endless loop mostly does."""

    def unless_set(self, seconds: float | None) -> "Patience":
        return self if seconds is None else Patience(seconds, seconds)


class Watchdog:
    """Ends the process, after saying where it was, if one piece of work lasts too long.

    A thread watches. A loop inside C code can keep that thread from running, so it also winds up
    faulthandler's timer, which needs neither signals nor the interpreter's lock.
    """

    def __init__(self, path: Path, link: Link, patience: Patience, loading: bool = False) -> None:
        self.busy = False
        self.progress = 0
        """Whoever begins a piece of work adds one."""
        self.time_left = math.inf
        """Of the search's own limit."""
        self.last_words: Callable[[], None] = lambda: None
        self._path, self._link, self._patience, self._loading = path, link, patience, loading
        self._note_after = _FIRST_NOTE_SECONDS
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, args=[os.getppid()], daemon=True)

    def __enter__(self) -> Self:
        faulthandler.enable(self._link.outgoing)  # a crash, too, says where it was
        self.wind()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()
        faulthandler.cancel_dump_traceback_later()
        faulthandler.disable()

    def wind(self) -> None:
        seconds = min(self._patience.seconds, self.time_left, _LONGEST_WAIT) + _GRACE_SECONDS
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._link.outgoing)

    def _watch(self, parent: int) -> None:
        seen, waited, plain = self.progress, 0.0, 0.0
        clock, cpu = time.monotonic(), time.process_time()
        while not self._done.wait(_BEAT_SECONDS) and os.getppid() == parent:
            passed, computed = time.monotonic() - clock, time.process_time() - cpu
            clock, cpu = clock + passed, cpu + computed
            if not self.busy or self.progress != seen:
                seen, waited, plain = self.progress, 0.0, 0.0
                self.wind()
                continue
            frame = sys._current_frames()[threading.main_thread().ident or 0]  # noqa: SLF001
            waited += passed
            if passed < _GRACE_SECONDS and not self._in_library(frame):  # a long gap was C code
                plain += min(computed, passed)
            self._judge(frame, waited, plain)
        if not self._done.is_set():
            os._exit(1)  # nobody is left to hear

    def _judge(self, frame: FrameType, waited: float, plain: float) -> None:
        if waited > self.time_left:
            self._stop(late=here(self._path, frame))
        if waited > self._patience.seconds:
            self._stop(stuck=here(self._path, frame), seconds=self._patience.seconds)
        if plain > self._patience.plain_seconds:
            self._stop(stuck=here(self._path, frame), seconds=self._patience.plain_seconds)
        if waited > self._note_after:
            self._note_after *= 3
            print(self._note(here(self._path, frame), waited), file=sys.stderr, flush=True)

    def _note(self, place: str, seconds: float) -> Message:
        if self._loading:
            return Message(
                "{place}: still loading, after {seconds:.0f} s.",
                code="plugin_loading",
                place=place,
                seconds=seconds,
            )
        return Message(
            "{place}: still working on one step, after {seconds:.0f} s.",
            code="plugin_working",
            place=place,
            seconds=seconds,
        )

    def _in_library(self, frame: FrameType) -> bool:
        for outer, _ in islice(traceback.walk_stack(frame), _FRAMES_SEEN):
            file = outer.f_code.co_filename
            if file == str(self._path):
                break
            ours = str(outer.f_globals.get("__name__")).startswith("sokoscope.")
            if not ours and ("-packages" in file or "importlib" in file):
                return True
        return False

    def _stop(self, **reply: object) -> None:
        try:
            self.last_words()
            self._link.reply(**reply)
        finally:
            os._exit(1)
