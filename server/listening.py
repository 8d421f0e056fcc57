"""Taking a port and serving on it."""

import errno
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from ipaddress import ip_address

import gevent
import gevent.socket
from gevent.pywsgi import WSGIServer

from sokoscope.server.app import create_app
from sokoscope.server.library import Library
from sokoscope.server.site import Site
from sokoscope.server.transport import Handler
from sokoscope.solver.commands.output import echo, warn
from sokoscope.solver.errors import SokoscopeError

_BACKLOG = 512  # a whole class connects at once
_CONNECTIONS = 4000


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
    listener: socket.socket, site: Site, library: Library, megabytes: int | None, browser: bool
) -> None:
    """Serve until Ctrl-C."""
    url = _url(listener)
    _allow_many_sockets()
    cooperative = gevent.socket.socket(listener.family, listener.type, fileno=listener.detach())
    gevent.get_hub().NOT_ERROR += (KeyboardInterrupt,)  # or gevent prints its traceback
    with suppress(KeyboardInterrupt):
        app = create_app(library, site, megabytes)
        server = WSGIServer(cooperative, app, log=None, spawn=_CONNECTIONS, handler_class=Handler)
        server.start()
        echo(f"Sokoscope is running at {url}", "Press Ctrl-C to stop.")
        for origin in site.origins():
            echo(f"Others can open {origin}/")
        if site.shared:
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
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
