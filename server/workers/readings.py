"""Traces as workers hold them: read once for a level, and shared by all the runs that show them.

A worker is given a trace a piece at a time, so its other runs get their turns in between.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from time import monotonic

import gevent
import msgspec
from gevent.event import AsyncResult

from sokoscope.server.caps import MEGABYTE, Caps
from sokoscope.server.refusals import Refusal, RefusedError, refusal
from sokoscope.server.traces.store import StoredTrace, TraceStore
from sokoscope.server.workers import wire
from sokoscope.server.workers.pool import Pool, Worker
from sokoscope.solver.search.inspect.opening import SearchName, TraceKey

MAX_READINGS = 1000
NO_ROOM = refusal(
    "The server is short of memory for traces. Try again later, or with a shorter one.",
    code="no_memory_for_trace",
)
_IDLE_SECONDS = 300
"""How long one is kept with no user, so that a reload need not read it again."""

Lost = Callable[[Refusal], None]


class Reading:
    def __init__(
        self, readings: "Readings", trace: TraceKey, stored: StoredTrace, megabytes: float
    ) -> None:
        self.trace = trace
        self.worker, self._key = readings.place()
        self.users: set[Lost] = set()
        self.busy = True
        self.memory = 0
        self.last_used = monotonic()
        self._readings = readings
        self._ready = AsyncResult()
        self.worker.subscribers[self._key] = self
        stored.holders += 1
        self._reader = gevent.spawn(self._read, stored, megabytes)
        self._reader.rawlink(lambda _: stored.release())

    @property
    def can_move(self) -> bool:
        return not self.busy

    def wait(self) -> None:
        """Until all that has come of the trace is read."""
        if why := self._ready.get():
            raise RefusedError(why)

    @contextmanager
    def in_use(self) -> Iterator[Worker]:
        """For a job, which fails by itself if the worker does."""

        def user(_: Refusal) -> None:
            pass

        self.users.add(user)
        try:
            self.wait()
            yield self.worker
        finally:
            self.leave(user)

    def leave(self, user: Lost) -> None:
        self.users.discard(user)
        self.last_used = monotonic()

    def published(self, frame: wire.Published) -> None:
        """It has no frames."""

    def lost(self, why: Refusal) -> None:
        if not self.worker.subscribers.pop(self._key, None):
            return
        self._readings.forget(self)
        self.worker.tell(wire.Forget(self.trace))
        if self._ready.ready():
            for tell in list(self.users):
                tell(why)
        self._ready.set(why)
        self._reader.kill(block=False)

    def _read(self, stored: StoredTrace, megabytes: float) -> None:
        unread = stored.size
        try:
            for piece in stored.pieces():
                self._give(wire.Read(self.trace, megabytes, piece, stored.piped))
                unread -= len(piece)
                if unread <= 0 and stored.growing:
                    self._settle()
            self._give(
                wire.Read(
                    self.trace, megabytes, b"", stored.piped, "cut" if stored.cut else "whole"
                )
            )
            self._settle()
        except RefusedError as error:
            self.lost(error.refusal)

    def _give(self, order: wire.Read) -> None:
        self.memory = msgspec.json.decode(self.worker.ask(order), type=int)
        if not self._readings.make_room():
            raise RefusedError(NO_ROOM)

    def _settle(self) -> None:
        self.busy = False
        self._ready.set(None)


class Readings:
    def __init__(self, store: TraceStore, pool: Pool, megabytes: float) -> None:
        self.store = store
        self._pool = pool
        self._megabytes = megabytes
        self._keys = count(-1, -1)  # apart from those of runs
        self._all: dict[TraceKey, Reading] = {}

    @property
    def memory(self) -> int:
        return sum(reading.memory for reading in self._all.values())

    def of(self, search: SearchName, caps: Caps) -> Reading:
        """Add to its `users` at once, or it may be dropped."""
        trace = search.trace_key
        if trace not in self._all:
            stored = self.store.get(trace.id)
            if not self.make_room():
                raise RefusedError(NO_ROOM, 503)
            megabytes = min(self._megabytes, caps.search_megabytes)
            self._all[trace] = Reading(self, trace, stored, megabytes)
        return self._all[trace]

    def place(self) -> tuple[Worker, int]:
        return self._pool.least_busy(), next(self._keys)

    def forget(self, reading: Reading) -> None:
        del self._all[reading.trace]

    def make_room(self) -> bool:
        """Drop those that nobody uses, the longest unused first. Whether the rest fit."""
        while self.memory > self._megabytes * MEGABYTE or len(self._all) > MAX_READINGS:
            if not (idle := self._idle()):
                return False
            min(idle, key=lambda reading: reading.last_used).lost(NO_ROOM)
        return True

    def forget_the_idle(self) -> None:
        for reading in self._idle():
            if reading.last_used < monotonic() - _IDLE_SECONDS:
                reading.lost(NO_ROOM)

    def _idle(self) -> list[Reading]:
        return [reading for reading in self._all.values() if not reading.users]
