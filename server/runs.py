"""The runs of all clients: which worker holds each, who watches it, and the memory they share."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from time import monotonic

import msgspec
from msgspec.structs import replace

from sokoscope.server import wire
from sokoscope.server.feed import Feed
from sokoscope.server.pool import Pool, Worker
from sokoscope.server.protocol import Close, Command, Open, RefusedError
from sokoscope.solver.level import BOXES
from sokoscope.solver.settings import Settings

MAX_RUNS = 2000
HEAVY_BOXES = 100
"""With more, one expansion can outlast many slices, so the run is kept apart from the others."""
MEGABYTE = 2**20
SHORT_OF_MEMORY = "This search was paused and set aside, because the server is short of memory."
_ASSUMED_MEGABYTES = 8192

Notify = Callable[[str, bool], None]
"""Tells a run's owner a message, and whether the server has lost the run."""


class RemoteRun:
    """A run that a worker holds."""

    def __init__(self, runs: "Runs", key: int, worker: Worker, notify: Notify) -> None:
        self.feeds: list[Feed] = []
        self.busy = True
        self.memory = 0
        self.last_used = monotonic()
        self._runs = runs
        self._key = key
        self._worker = worker
        self._notify = notify
        self._evicted = False
        worker.tenants[key] = self

    def obey(self, command: Command) -> msgspec.Raw:
        if self._key not in self._worker.tenants:
            raise RefusedError("That search is not open.")
        if isinstance(command, Open):
            command = self._runs.within_budget(command)
        self.last_used = monotonic()
        self._evicted = False
        return self._worker.ask(wire.Direct(self._key, command))

    def close(self) -> None:
        if self._worker.tenants.pop(self._key, None):
            self._runs.forget(self)
            self._worker.tell(wire.Direct(self._key, Close(0)))

    def evict(self) -> None:
        self._worker.tell(wire.Evict(self._key))
        if self.busy:
            self._notify(SHORT_OF_MEMORY, False)
        self._evicted, self.busy, self.memory = True, False, 0

    def published(self, frame: wire.Published) -> None:
        for feed in self.feeds:
            feed.offer(msgspec.Raw(frame.json))
        if not self._evicted:  # else the frame left before the eviction arrived
            grew = frame.memory > self.memory
            self.busy, self.memory = frame.busy, frame.memory
            if grew:
                self._runs.make_room()

    def lost(self, message: str) -> None:
        self.close()
        self._notify(message, True)


class Runs:
    def __init__(self, pool: Pool, heavy_pool: Pool, megabytes: int) -> None:
        self._pool = pool
        self._heavy_pool = heavy_pool
        self._megabytes = megabytes
        self._keys = count()
        self._all: set[RemoteRun] = set()

    def create(self, request: Open, notify: Notify) -> RemoteRun:
        if len(self._all) >= MAX_RUNS:
            raise RefusedError("The server holds too many searches. Try again later.")
        heavy = sum(map(request.level.count, BOXES)) > HEAVY_BOXES
        worker = (self._heavy_pool if heavy else self._pool).least_busy()
        run = RemoteRun(self, next(self._keys), worker, notify)
        self._all.add(run)
        return run

    def forget(self, run: RemoteRun) -> None:
        self._all.discard(run)

    def within_budget(self, request: Open) -> Open:
        """A lone search ends at a limit of its own, not by eviction."""
        try:
            asked = float(request.settings.get("memory_limit", Settings.memory_limit))
        except ValueError:
            return request  # the worker says what is wrong with it
        if asked == 0 or asked > self._megabytes:
            return replace(request, settings=request.settings | {"memory_limit": self._megabytes})
        return request

    def make_room(self) -> None:
        """Evict idle runs, the longest unused first; then running ones, the largest first."""
        excess = sum(run.memory for run in self._all) - self._megabytes * MEGABYTE
        if excess <= 0:
            return
        holders = [run for run in self._all if run.memory]
        holders.sort(key=lambda run: (run.busy, -run.memory if run.busy else run.last_used))
        for run in holders[:-1]:
            if excess > 0:
                excess -= run.memory
                run.evict()


def default_megabytes() -> int:
    """Half of the machine's memory."""
    if sys.platform != "win32":
        with suppress(ValueError, OSError):
            return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // MEGABYTE // 2
    return _ASSUMED_MEGABYTES // 2
