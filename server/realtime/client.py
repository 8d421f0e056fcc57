"""One connected tab, and what its events do."""

from typing import Any

import gevent
import msgspec

from sokoscope.server.caps import AdmissionControl, Allowance, Visitor
from sokoscope.server.protocol import COMMANDS, Close, Command, Open, parse
from sokoscope.server.realtime.websocket import Connection, read_event
from sokoscope.server.refusals import Refusal, RefusedError, describe
from sokoscope.server.rooms.attendee import Attendee
from sokoscope.server.rooms.directory import Directory
from sokoscope.server.rooms.messages import MESSAGES, Message
from sokoscope.server.workers.feed import Feed
from sokoscope.server.workers.runs import Owner, RemoteRun, Runs
from sokoscope.solver.errors import SokoscopeError

MAX_RUNS_A_CLIENT = 8
MAX_UNANSWERED = 128
MAX_EXCESS = 1000
"""Messages over its rate, in a minute, after which a tab is cut off."""
_EVENTS: dict[str, type[Command | Message]] = {**COMMANDS, **MESSAGES}


class Client:
    def __init__(
        self,
        connection: Connection,
        runs: Runs,
        rooms: Directory,
        admission: AdmissionControl,
        visitor: Visitor,
    ) -> None:
        self._release = admission.admit_tab(visitor)
        self._connection = connection
        self._runs = runs
        self._admission = admission
        self._visitor = visitor
        self._owner = Owner(visitor.caps)
        self._own = self._owner.runs
        self._attendee = Attendee(rooms, visitor, connection.send, self._run)
        self._messages = Allowance(2 * visitor.caps.messages_a_tab, 2)
        self._excess = Allowance(MAX_EXCESS, 60)
        self._unanswered = 0

    def handle(self, text: str) -> dict[str, Any]:
        """The reply to one event. Nothing here waits before the worker has been sent its order,
        so commands keep their order, though each has a greenlet of its own."""
        self._connection.cut_if_clogged()
        self._unanswered += 1
        try:
            self._admit_message()
            message = parse(*read_event(text), _EVENTS)
            if isinstance(message, Message):
                return {"value": self._attendee.obey(message)}
            return {"value": self._obey(message)}
        except SokoscopeError as error:
            return {"error": describe(error)}
        finally:
            self._unanswered -= 1

    def leave(self) -> None:
        self._release()
        self._attendee.leave()
        for number in list(self._own):
            self._close(number)

    def _admit_message(self) -> None:
        if not self._messages.take():
            if not self._excess.take():
                self._connection.cut()
            most = self._visitor.caps.messages_a_tab
            raise RefusedError(
                "One tab can send {limit} messages a second at most. Slow down.",
                code="too_fast",
                limit=most,
            )
        if self._unanswered > MAX_UNANSWERED:
            raise RefusedError("Too many requests at once.", code="too_many_requests")
        self._admission.admit_message(self._visitor)

    def _run(self, number: int) -> RemoteRun:
        if number not in self._own:
            raise RefusedError("That search is not open.", code="search_not_open")
        return self._own[number]

    def _obey(self, command: Command) -> msgspec.Raw | None:
        if isinstance(command, Open):
            return self._open(command)
        if isinstance(command, Close):
            self._close(command.run)
            return None
        return self._run(command.run).obey(command)

    def _open(self, request: Open) -> msgspec.Raw:
        number = request.run
        self._close(number)
        if len(self._own) >= MAX_RUNS_A_CLIENT:
            raise RefusedError(
                "One tab can hold {limit} searches at most.",
                code="tab_full",
                limit=MAX_RUNS_A_CLIENT,
            )

        def notify(why: Refusal, lost: bool) -> None:
            if lost:
                self._close(number)
            self._connection.send(
                "failure", {"run": number, "lost": lost, **msgspec.to_builtins(why)}
            )

        run = self._own[number] = self._runs.create(request, self._owner, notify)
        feed = Feed[msgspec.Raw](
            lambda frame, acknowledge: self._connection.send("frame", frame, acknowledge)
        )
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
