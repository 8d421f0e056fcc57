"""gevent's HTTP server and Flask-SocketIO, with the bounds that they lack."""

import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import gevent
import msgspec
from flask import Flask
from flask_socketio import SocketIO
from gevent import pywsgi

from sokoscope.server.protocol import RefusedError

MAX_MESSAGE_BYTES = 2**18
MAX_BACKLOG = 512
"""Messages that may wait for one client, which only one that does not read ever reaches."""
_IDLE_SECONDS = 30
_SOCKET = "sokoscope.socket"

# A link holds its level, at up to three characters a square. gevent has no option for this.
pywsgi.MAX_REQUEST_LINE = 2**16


class Handler(pywsgi.WSGIHandler):  # type: ignore[misc]
    def handle(self) -> None:
        with suppress(OSError):  # else a frame that follows a reply waits for a delayed ACK
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().handle()

    def read_requestline(self) -> str:
        """An idle connection is closed: a class's browsers would keep a thousand open."""
        with gevent.Timeout(_IDLE_SECONDS, False):
            return str(super().read_requestline())
        return ""

    def get_environ(self) -> dict[str, Any]:
        environ: dict[str, Any] = super().get_environ()
        environ[_SOCKET] = self.socket
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)  # compression is CPU work
        return environ

    def run_application(self) -> None:
        try:
            super().run_application()
        except ValueError:  # Engine.IO lets it through for what is not a packet
            if self.status is not None:
                raise
        finally:
            if self.status is None:  # it was a WebSocket, whose copy of the socket may linger
                self.close_connection = True
                with suppress(OSError):
                    self.socket.shutdown(socket.SHUT_RDWR)


class _Json:
    """Lets JSON that a worker encoded, a msgspec.Raw, pass through untouched."""

    @staticmethod
    def loads(text: str) -> object:
        try:
            return msgspec.json.decode(text)  # unlike json's, it refuses lone surrogates
        except msgspec.DecodeError as error:
            raise ValueError(error) from None  # which Engine.IO takes to mean plain text

    @staticmethod
    def dumps(value: object, **_: object) -> str:
        return msgspec.json.encode(value).decode()


def create_socketio(app: Flask) -> SocketIO:
    socketio = SocketIO(
        app,
        async_mode="gevent",
        async_handlers=True,  # a slow answer must not hold up the same tab's pause
        transports=["websocket"],
        cors_allowed_origins=[],  # the guard checks origins, for HTTP and sockets alike
        manage_session=False,
        max_http_buffer_size=MAX_MESSAGE_BYTES,
        ping_interval=10,
        json=_Json,
    )
    _bound_messages(socketio.server.eio)
    socketio.server.eio.logger.addFilter(_is_our_fault)
    return socketio


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A client's undecodable packet is ignored, and is not worth a traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], ValueError))


def _bound_messages(engine: Any) -> None:
    """Engine.IO measures a message only once it is all in memory, and has no option for this."""
    unbounded = engine._async["websocket"]

    def bounded(handler: object, server: object) -> object:
        websocket = unbounded(handler, server)
        getattr(websocket, "server_args", {})["max_message_size"] = MAX_MESSAGE_BYTES
        return websocket

    engine._async = engine._async | {"websocket": bounded}


class Line:
    """The way to one client."""

    def __init__(self, socketio: SocketIO, sid: str, environ: dict[str, Any]) -> None:
        self._server = socketio.server
        self._sid = sid
        self._socket = environ[_SOCKET]
        engine_sid = self._server.manager.eio_sid_from_sid(sid, "/")
        self._backlog = self._server.eio.sockets[engine_sid].queue

    def send(
        self, event: str, data: object, acknowledge: Callable[..., None] | None = None
    ) -> None:
        self._server.emit(event, data, to=self._sid, callback=acknowledge)

    def cut_if_clogged(self) -> None:
        if self._backlog.qsize() > MAX_BACKLOG:
            self.cut()

    def cut(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)


@contextmanager
def while_connected(environ: dict[str, Any]) -> Iterator[None]:
    """Raise RefusedError in the block if the client of an HTTP request hangs up."""
    waiter, waiting = gevent.getcurrent(), True

    def interrupt() -> None:
        if waiting:
            waiter.throw(RefusedError("The request was abandoned."))

    def watch() -> None:
        with suppress(OSError):
            if environ[_SOCKET].recv(1, socket.MSG_PEEK):
                return  # its next request
        gevent.get_hub().loop.run_callback(interrupt)

    watcher = gevent.spawn(watch)
    try:
        yield
    finally:
        waiting = False
        watcher.kill()
