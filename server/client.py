"""One connected tab, and what its events do."""

from typing import Any

import gevent
import msgspec

from sokoscope.server.feed import Feed
from sokoscope.server.protocol import Close, Command, Open, RefusedError, describe, parse
from sokoscope.server.runs import RemoteRun, Runs
from sokoscope.server.transport import Line
from sokoscope.solver.errors import SokoscopeError

MAX_RUNS_A_CLIENT = 8
MAX_UNANSWERED = 128


class Client:
    def __init__(self, line: Line, runs: Runs) -> None:
        self._line = line
        self._runs = runs
        self._own: dict[int, RemoteRun] = {}
        self._unanswered = 0

    def handle(self, event: str, arguments: tuple[object, ...]) -> dict[str, Any]:
        """The reply to one event. Nothing here waits before the worker has been sent its order,
        so commands keep their order, though each has a greenlet of its own."""
        self._unanswered += 1
        try:
            if self._unanswered > MAX_UNANSWERED:
                raise RefusedError("Too many requests at once.")
            return {"value": self._obey(parse(event, arguments))}
        except SokoscopeError as error:
            return {"error": describe(error)}
        finally:
            self._unanswered -= 1

    def leave(self) -> None:
        for number in list(self._own):
            self._close(number)

    def _obey(self, command: Command) -> msgspec.Raw | None:
        if isinstance(command, Open):
            return self._open(command)
        if isinstance(command, Close):
            self._close(command.run)
            return None
        if command.run not in self._own:
            raise RefusedError("That search is not open.")
        return self._own[command.run].obey(command)

    def _open(self, request: Open) -> msgspec.Raw:
        number = request.run
        self._close(number)
        if len(self._own) >= MAX_RUNS_A_CLIENT:
            raise RefusedError(f"One tab can hold {MAX_RUNS_A_CLIENT} searches at most.")

        def notify(message: str, lost: bool) -> None:
            if lost:
                self._close(number)
            self._line.send("failure", {"run": number, "message": message, "lost": lost})

        run = self._own[number] = self._runs.create(request, notify)
        feed = Feed(lambda frame, acknowledge: self._line.send("frame", frame, acknowledge))
        run.feeds.append(feed)
        try:
            opened = run.obey(request)
        except SokoscopeError:
            if self._own.get(number) is run:
                self._close(number)
            raise
        gevent.spawn(feed.start)  # which is after this reply has been queued
        return opened

    def _close(self, number: int) -> None:
        if run := self._own.pop(number, None):
            run.close()
