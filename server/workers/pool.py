"""The server's side of its worker processes."""

import multiprocessing
import signal
import socket
from collections.abc import Callable, Iterator
from itertools import count
from typing import Protocol

import gevent
import gevent.socket
import msgspec
from gevent.queue import Queue

from sokoscope.server.refusals import Refusal, RefusedError, refusal
from sokoscope.server.workers import wire
from sokoscope.server.workers.worker.process import main
from sokoscope.solver.plugins.plugin import INSTALLED

DIED = refusal("A worker process stopped unexpectedly.", code="worker_stopped")
MOVED = refusal("The search moves to the compiled engine.", code="search_moved")
"""The page opens it again by itself, and shows nothing of this."""
_RESTART_SECONDS = 1
_RETIRING_SECONDS = 0.1


class Subscriber(Protocol):
    """A run, as the worker that holds it knows it."""

    busy: bool

    @property
    def can_move(self) -> bool: ...

    def published(self, frame: wire.Published) -> None: ...

    def lost(self, why: Refusal) -> None: ...


class Worker:
    def __init__(self, on_death: Callable[["Worker"], None]) -> None:
        self.subscribers: dict[int, Subscriber] = {}
        self._on_death = on_death
        self._tickets = count()
        self._awaited: dict[int, Queue] = {}
        self._outbox = Queue()
        ours, theirs = socket.socketpair()
        with theirs:
            self._process = _spawn(theirs)
        connection = gevent.socket.socket(ours.family, ours.type, fileno=ours.detach())
        if connection.family in (socket.AF_INET, socket.AF_INET6):  # as on Windows
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._channel: wire.Channel[wire.Report] = wire.Channel(connection, wire.Report)
        self._writer = gevent.spawn(self._write)
        gevent.spawn(self._read)

    @property
    def load(self) -> tuple[int, int]:
        busy = sum(subscriber.busy for subscriber in self.subscribers.values())
        return busy + len(self._awaited), len(self.subscribers)

    def tell(self, order: wire.Order) -> int:
        ticket = next(self._tickets)
        self._outbox.put(wire.pack(wire.Request(ticket, order)))
        return ticket

    def ask(self, order: wire.Order) -> msgspec.Raw:
        """Wait for the JSON of the reply. If the wait is interrupted, the work is dropped."""
        *_, reply = self.follow(order)
        return reply

    def follow(self, order: wire.Order) -> Iterator[msgspec.Raw]:
        """The JSON of a job's progress, then of its reply. Closing this drops the work."""
        ticket = self.tell(order)
        reports = self._awaited[ticket] = Queue()
        try:
            while isinstance(report := reports.get(), wire.Progress):
                yield msgspec.Raw(report.json)
        except BaseException:
            self._outbox.put(wire.pack(wire.Request(ticket, wire.Cancel())))
            raise
        finally:
            del self._awaited[ticket]
        if report.refusal:
            raise RefusedError(report.refusal, report.status)
        yield msgspec.Raw(report.json)

    def kill(self) -> None:
        """The only way to stop work that is not sliced."""
        self._process.kill()

    def retire(self) -> None:
        """Send its runs away, let its jobs finish, and end it."""
        while self.subscribers or self._awaited:
            for subscriber in list(self.subscribers.values()):
                if subscriber.can_move:
                    subscriber.lost(MOVED)
            gevent.sleep(_RETIRING_SECONDS)
        self.kill()
        gevent.spawn_later(_RESTART_SECONDS, multiprocessing.active_children)  # which reaps it

    def _write(self) -> None:
        try:
            for message in self._outbox:
                self._channel.connection.sendall(message)
        except OSError:
            pass  # the reader sees the end too

    def _read(self) -> None:
        try:
            while True:
                for report in self._channel.receive():
                    self._deliver(report)
                gevent.sleep(0)
        except OSError:
            self._mourn()

    def _deliver(self, report: wire.Report) -> None:
        match report:
            case wire.Reply(ticket) | wire.Progress(ticket) if ticket in self._awaited:
                self._awaited[ticket].put(report)
            case wire.Published(key) if key in self.subscribers:
                self.subscribers[key].published(report)
            case wire.Broken(key, why) if key in self.subscribers:
                self.subscribers[key].lost(why)

    def _mourn(self) -> None:
        self._on_death(self)
        self._writer.kill(block=False)
        self._channel.connection.close()
        self._process.kill()
        for ticket, awaited in self._awaited.items():
            awaited.put(wire.Reply(ticket, refusal=DIED, status=500))
        for subscriber in list(self.subscribers.values()):
            subscriber.lost(DIED)


class Pool:
    """Up to `size` workers, of which `warm` are kept ready."""

    def __init__(self, size: int, warm: int) -> None:
        self._size = size
        self._warm = warm
        self._workers: list[Worker] = []
        self._fill()

    def least_busy(self) -> Worker:
        if len(self._workers) < self._size and all(worker.load[0] for worker in self._workers):
            self._workers.append(Worker(self._replace))
        return min(self._workers, key=lambda worker: worker.load)

    def renew(self) -> None:
        """Give all later work to new workers."""
        old, self._workers = self._workers, []
        self._fill()
        for worker in old:
            gevent.spawn_later(_RETIRING_SECONDS, worker.retire)  # a job may be about to begin

    def _fill(self) -> None:
        while len(self._workers) < self._warm:
            self._workers.append(Worker(self._replace))

    def _replace(self, dead: Worker) -> None:
        self._workers = [worker for worker in self._workers if worker is not dead]
        # Not at once: a worker that cannot start must not be started in a tight loop.
        gevent.spawn_later(_RESTART_SECONDS, self._fill)


class PrivatePool(Pool):
    """Gives each run or job a worker to itself, since a plugin can hold one up for seconds."""

    def least_busy(self) -> Worker:
        vacant = [worker for worker in self._workers if worker.load == (0, 0)]
        if not vacant and len(self._workers) >= self._size:
            raise RefusedError(
                "Too many searches are using plugins. Close a tab, and retry.",
                503,
                code="too_many_plugin_runs",
            )
        worker = vacant[0] if vacant else Worker(self._replace)
        # The longest unused goes first: the last to be left may still be in a plugin's loop.
        self._workers = [*(other for other in self._workers if other is not worker), worker]
        return worker


def _spawn(connection: socket.socket) -> multiprocessing.process.BaseProcess:
    process = multiprocessing.get_context("spawn").Process(
        target=main, args=(connection, [*INSTALLED.values()]), daemon=True
    )
    # The child inherits this, so Ctrl-C during its imports prints no traceback.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        process.start()
    finally:
        signal.signal(signal.SIGINT, handler)
    return process
