"""Taking a port and serving on it."""

import errno
import os
import socket
import threading
import webbrowser
from contextlib import suppress
from ipaddress import ip_address

import gevent
import gevent.socket
from gevent.pywsgi import WSGIServer

from sokoscope.server.app import create_app
from sokoscope.server.guard import is_loopback
from sokoscope.server.library import Library
from sokoscope.server.transport import Handler
from sokoscope.solver.commands.output import echo, warn
from sokoscope.solver.errors import SokoscopeError

_BACKLOG = 512  # a whole class connects at once


def listen(host: str, ports: range) -> socket.socket:
    """Take the first of `ports` that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            return socket.create_server((host, port), family=family, backlog=_BACKLOG)
        except (OSError, TypeError) as error:  # TypeError is a name that cannot be encoded
            code = getattr(error, "errno", None) or 0
            # Windows says EACCES of a port that is reserved or held exclusively.
            if code != errno.EADDRINUSE and not (code == errno.EACCES and len(ports) > 1):
                reason = os.strerror(code) if code in errno.errorcode else "no such address"
                raise SokoscopeError(f"cannot listen on {host}, port {port}: {reason}") from None
    taken = f"port {ports[0]} is" if len(ports) == 1 else f"ports {ports[0]} to {ports[-1]} are"
    raise SokoscopeError(f"{taken} already in use; choose another with --port")


def serve(
    listener: socket.socket, host: str, library: Library, megabytes: int | None, browser: bool
) -> None:
    """Serve until Ctrl-C."""
    url = _url(listener)
    cooperative = gevent.socket.socket(listener.family, listener.type, fileno=listener.detach())
    gevent.get_hub().NOT_ERROR += (KeyboardInterrupt,)  # or gevent prints its traceback
    with suppress(KeyboardInterrupt):
        app = create_app(library, host, megabytes)
        server = WSGIServer(cooperative, app, log=None, handler_class=Handler)
        server.start()
        echo(f"Sokoscope is running at {url}", "Press Ctrl-C to stop.")
        if not is_loopback(host):
            warn(f"anyone who can reach this machine on {host} can use the server.")
        if browser:  # in a thread, since some browsers do not return until they close
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        while True:
            gevent.sleep(0.5)  # on Windows, only a loop that wakes hears Ctrl-C


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
