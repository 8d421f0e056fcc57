"""gevent's HTTP server, with the bounds that it lacks."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import gevent
from gevent import pywsgi

from sokoscope.server.refusals import RefusedError

SOCKET = "sokoscope.socket"
"""The key of a request's connection in its WSGI environment."""
_IDLE_SECONDS = 30

# A link holds its level, at up to three characters a square. gevent has no option for this.
pywsgi.MAX_REQUEST_LINE = 2**16


class Handler(pywsgi.WSGIHandler):  # type: ignore[misc]
    def handle(self) -> None:
        with suppress(OSError):  # a client may go at any moment
            # Else a frame that follows a reply waits for a delayed ACK.
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            super().handle()

    def read_requestline(self) -> str:
        """An idle connection is closed: a class's browsers would keep a thousand open."""
        with gevent.Timeout(_IDLE_SECONDS, False):
            return str(super().read_requestline())
        return ""

    def read_request(self, raw_requestline: str) -> bool:
        """False gives a 400. gevent's parser fails in many ways on what is not HTTP."""
        with gevent.Timeout(_IDLE_SECONDS, False), suppress(Exception):
            return bool(super().read_request(raw_requestline))
        return False

    def log_error(self, *_: object) -> None:
        """Only clients' mistakes come here, and a terminal on a projector need not show them."""

    def get_environ(self) -> dict[str, Any]:
        environ: dict[str, Any] = super().get_environ()
        environ[SOCKET] = self.socket
        # Given `Connection: upgrade`, which some proxies put on every request, gevent hands over
        # the bare connection, on which a body has no end.
        environ |= {"wsgi.input": self.wsgi_input, "wsgi.input_terminated": True}
        if "upgrade" not in map(str.strip, environ.get("HTTP_CONNECTION", "").lower().split(",")):
            environ.pop("HTTP_UPGRADE", None)  # Engine.IO fails on one without the other
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)  # compression is CPU work
        return environ

    def run_application(self) -> None:
        self.socket.settimeout(None)
        try:
            super().run_application()
        finally:
            self.socket.settimeout(_IDLE_SECONDS)  # gevent now waits for any unread body
            if self.status is None:  # it was a WebSocket, whose copy of the socket may linger
                self.close_connection = True
                with suppress(OSError):
                    self.socket.shutdown(socket.SHUT_RDWR)


@contextmanager
def while_connected(environ: dict[str, Any]) -> Iterator[None]:
    """Raise RefusedError in the block if the client of an HTTP request hangs up."""
    waiter, waiting = gevent.getcurrent(), True

    def interrupt() -> None:
        if waiting:
            waiter.throw(RefusedError("The request was abandoned.", code="abandoned"))

    def watch() -> None:
        with suppress(OSError):
            if environ[SOCKET].recv(1, socket.MSG_PEEK):
                return  # its next request
        gevent.get_hub().loop.run_callback(interrupt)

    watcher = gevent.spawn(watch)
    try:
        yield
    finally:
        waiting = False
        watcher.kill()
