"""The runs of all clients: which worker holds each, who watches it, and the memory they share."""

import os
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import count
from time import monotonic

import msgspec
from gevent.event import Event
from msgspec.structs import replace

from sokoscope.server.caps import MEGABYTE, Caps
from sokoscope.server.protocol import Advance, Close, Command, Jump, Open, Pause, Play, Seek
from sokoscope.server.refusals import Refusal, RefusedError, refusal
from sokoscope.server.workers import wire
from sokoscope.server.workers.feed import Feed
from sokoscope.server.workers.pool import Pool, Worker
from sokoscope.server.workers.readings import Reading, Readings
from sokoscope.server.workers.worker.pace import BLUR_SPEED
from sokoscope.solver.model.level import BOXES
from sokoscope.solver.plugins.plugin import INSTALLED
from sokoscope.solver.search.inspect.opening import SearchName

MAX_RUNS = 2000
HEAVY_BOXES = 100
"""With more, one expansion can outlast many slices, so the run is kept apart from the others."""
SHORT_OF_MEMORY = refusal(
    "This search was paused and set aside, because the server is short of memory.", code="evicted"
)
_ASSUMED_MEGABYTES = 8192
_FAR_STEP = 10_000

Notify = Callable[[Refusal, bool], None]
"""Tells a run's owner a message, and whether the server has lost the run."""


class Owner:
    """A tab's runs, and its caps."""

    def __init__(self, caps: Caps) -> None:
        self.caps = caps
        self.runs: dict[int, RemoteRun] = {}


class RemoteRun:
    """A run that a worker holds."""

    def __init__(
        self, runs: "Runs", key: int, home: Worker | Reading, owner: Owner, notify: Notify
    ) -> None:
        self.feeds: list[Feed[msgspec.Raw]] = []
        self.owner = owner
        # What a room needs to show it to someone who comes later.
        self.search: SearchName | None = None
        self.opened: msgspec.Raw | None = None
        self.latest: msgspec.Raw | None = None
        self.hurrying = False
        """Whether, if it is busy, it takes all the time that it is given."""
        self.busy = True
        self.memory = 0
        self.last_used = monotonic()
        self._runs = runs
        self._key = key
        self._reading = home if isinstance(home, Reading) else None
        self._worker = home.worker if isinstance(home, Reading) else home
        self._read = Event()
        self._notify = notify
        self._evicted = False
        self._worker.subscribers[key] = self
        if self._reading:
            self._reading.users.add(self.lost)

    @property
    def can_move(self) -> bool:
        """A run of a trace goes where its reading does."""
        return self.opened is not None and not self._reading

    def obey(self, command: Command) -> msgspec.Raw:
        self._wait_for_trace(command)
        if self._key not in self._worker.subscribers:
            raise RefusedError("That search is not open.", code="search_not_open")
        if (hurrying := _hurries(command)) is not None:
            if hurrying:
                self._runs.admit_hurry(self)
            self.hurrying = hurrying
        self.last_used = monotonic()
        self._evicted = False
        if not isinstance(command, Open):
            return self._worker.ask(wire.Direct(self._key, command))
        self.search = command.search
        command = self._runs.within_budget(command, self.owner.caps)
        self.opened = self._worker.ask(wire.Direct(self._key, command))
        return self.opened

    def _wait_for_trace(self, command: Command) -> None:
        """Commands that come while the trace is read queue up behind `open`, in their order."""
        if self._reading and isinstance(command, Open):
            try:
                self._reading.wait()
            finally:
                self._read.set()
        elif self._reading:
            self._read.wait()

    def close(self) -> None:
        if self._reading:
            self._reading.leave(self.lost)
        if self._worker.subscribers.pop(self._key, None):
            self._runs.forget(self)
            self._worker.tell(wire.Direct(self._key, Close(0)))

    def evict(self) -> None:
        self._worker.tell(wire.Evict(self._key))
        if self.busy:
            self._notify(SHORT_OF_MEMORY, False)
        self._evicted, self.busy, self.memory = True, False, 0

    def published(self, frame: wire.Published) -> None:
        self.latest = msgspec.Raw(frame.json)
        for feed in self.feeds:
            feed.offer(self.latest)
        if not self._evicted:  # else the frame left before the eviction arrived
            grew = frame.memory > self.memory
            self.busy, self.memory = frame.busy, frame.memory
            if grew:
                self._runs.make_room(self.owner)

    def lost(self, why: Refusal) -> None:
        self.close()
        self._notify(why, True)


class Runs:
    def __init__(
        self, pool: Pool, heavy_pool: Pool, private_pool: Pool, readings: Readings, megabytes: int
    ) -> None:
        self._readings = readings
        self._pool = pool
        self._heavy_pool = heavy_pool
        self._private_pool = private_pool
        self._megabytes = megabytes
        self._keys = count()
        self._all: set[RemoteRun] = set()

    def create(self, request: Open, owner: Owner, notify: Notify) -> RemoteRun:
        if len(self._all) >= MAX_RUNS:
            raise RefusedError(
                "The server holds too many searches. Try again later.", code="too_many_runs"
            )
        heavy = sum(map("".join(request.search.rows).count, BOXES)) > HEAVY_BOXES
        pool = self._heavy_pool if heavy else self._pool
        chosen = request.search.settings.values()
        if any(name in str(value) for name in INSTALLED for value in chosen):
            pool = self._private_pool
        traced = request.search.trace
        home = self._readings.of(request.search, owner.caps) if traced else pool.least_busy()
        run = RemoteRun(self, next(self._keys), home, owner, notify)
        self._all.add(run)
        return run

    def forget(self, run: RemoteRun) -> None:
        self._all.discard(run)

    def admit_hurry(self, run: RemoteRun) -> None:
        most = run.owner.caps.hurrying_searches
        if sum(other.busy and other.hurrying for other in self._all if other is not run) >= most:
            raise RefusedError(
                "The server has {limit} searches at full speed already. Step, or try again soon.",
                code="too_many_at_full_speed",
                limit=most,
            )

    def within_budget(self, request: Open, caps: Caps) -> Open:
        """A lone search ends at a limit of its own, not by eviction."""
        megabytes = min(self._megabytes, caps.search_megabytes)
        search = request.search.capped(memory_limit=megabytes, time_limit=caps.search_seconds)
        return replace(request, search=search)

    def make_room(self, owner: Owner) -> None:
        _fit(owner.runs.values(), owner.caps.tab_megabytes)
        _fit(self._all, self._megabytes - self._readings.memory / MEGABYTE)


def _fit(runs: Collection[RemoteRun], megabytes: float) -> None:
    """Evict idle runs, the longest unused first; then running ones, the largest first."""
    excess = sum(run.memory for run in runs) - megabytes * MEGABYTE
    if excess <= 0:
        return
    holders = [run for run in runs if run.memory]
    holders.sort(key=lambda run: (run.busy, -run.memory if run.busy else run.last_used))
    for run in holders[:-1]:
        if excess > 0:
            excess -= run.memory
            run.evict()


def _hurries(command: Command) -> bool | None:
    """None if the command leaves the run's pace alone."""
    match command:
        case Play(speed=speed):
            return speed == "max" or speed > BLUR_SPEED
        case Open(step=far) | Seek(step=far) | Advance(delta=far):
            return far > _FAR_STEP
        case Jump() | Pause():
            return isinstance(command, Jump)
    return None


def default_megabytes() -> int:
    """Half of the machine's memory."""
    if sys.platform != "win32":
        with suppress(ValueError, OSError):
            return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // MEGABYTE // 2
    return _ASSUMED_MEGABYTES // 2
