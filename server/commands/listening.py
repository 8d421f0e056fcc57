"""Taking a port and serving on it."""

import errno
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import gevent
import gevent.socket
from gevent.pywsgi import WSGIServer

from sokoscope.server.app import create_app
from sokoscope.server.commands.output import echo, warn
from sokoscope.server.deployment import Deployment, is_wildcard
from sokoscope.server.library import Library
from sokoscope.server.traces.served import Pipe
from sokoscope.server.transport import Handler
from sokoscope.solver.errors import SokoscopeError

_BACKLOG = 512  # a whole class connects at once
_CONNECTIONS = 4000


def listen(host: str, ports: range) -> socket.socket:
    """Take the first of `ports` that is free."""
    for port in ports:
        if any(_is_taken(rival, port) for rival in _rivals(host)):
            continue
        try:
            listener = _bind(host, port)
            listener.listen(_BACKLOG)
            return listener
        except (OSError, TypeError) as error:  # TypeError is a name that cannot be encoded
            code = getattr(error, "errno", None) or 0
            if not _means_taken(code):
                reason = os.strerror(code) if code in errno.errorcode else "no such address"
                raise SokoscopeError(
                    "cannot listen on {host}, port {port}: {reason}",
                    code="cannot_listen",
                    host=host,
                    port=port,
                    reason=reason,
                ) from None
    if len(ports) == 1:
        raise SokoscopeError(
            "port {port} is already in use; choose another with --port",
            code="port_taken",
            port=ports[0],
        )
    raise SokoscopeError(
        "ports {first} to {last} are already in use; choose another with --port",
        code="ports_taken",
        first=ports[0],
        last=ports[-1],
    )


def _bind(host: str, port: int) -> socket.socket:
    bound = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        if sys.platform == "win32":  # else a later program could take one address of a wildcard
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:  # a restart need not wait for the old connections to time out
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if ":" in host and socket.has_dualstack_ipv6():
            bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        bound.bind((host, port))
    except BaseException:
        bound.close()
        raise
    return bound


def _rivals(host: str) -> list[str]:
    """Windows and macOS let a wildcard and one of its addresses share a port. The browser would
    then reach one server, and the phones another."""
    if sys.platform == "linux":
        return []
    if is_wildcard(host):
        return ["::1", "127.0.0.1", "0.0.0.0"] if ":" in host else ["127.0.0.1"]
    return ["::" if ":" in host else "0.0.0.0"]


def _is_taken(host: str, port: int) -> bool:
    try:
        _bind(host, port).close()
    except OSError as error:
        return _means_taken(error.errno)
    return False


def _means_taken(code: int | None) -> bool:
    """Windows says EACCES of a port that is reserved or held exclusively."""
    return code == errno.EADDRINUSE or (code == errno.EACCES and sys.platform == "win32")


def serve(
    listener: socket.socket,
    deployment: Deployment,
    library: Library,
    megabytes: int | None,
    browser: bool,
    trace: Path | Pipe | None = None,
) -> None:
    """Serve until Ctrl-C."""
    url = _url(listener)
    _allow_many_sockets()
    cooperative = gevent.socket.socket(listener.family, listener.type, fileno=listener.detach())
    gevent.get_hub().NOT_ERROR += (KeyboardInterrupt,)  # or gevent prints its traceback
    with suppress(KeyboardInterrupt):
        app = create_app(library, deployment, megabytes, trace)
        server = WSGIServer(cooperative, app, log=None, spawn=_CONNECTIONS, handler_class=Handler)
        # The socket already listens, and starting lets a piped program's lines through.
        echo(f"Sokoscope is running at {url}", "Press Ctrl-C to stop.")
        server.start()
        for origin in deployment.origins():
            echo(f"Others can open {origin}/")
        if deployment.shared:
            warn("anyone who can reach that address can use the server, within its caps.")
        if browser:  # in a thread, since some browsers do not return until they close
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        while True:
            gevent.sleep(0.5)  # on Windows, only a loop that wakes hears Ctrl-C


def _allow_many_sockets() -> None:
    """The usual limit, 256 or 1,024 files, is less than a class needs. A WebSocket takes two."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else min(10_240, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if is_wildcard(host):
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
