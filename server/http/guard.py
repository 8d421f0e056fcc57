"""Keeps other web sites out. It stands in front of both HTTP and the socket."""

import socket
from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import msgspec

from sokoscope.server.deployment import is_loopback
from sokoscope.server.refusals import refusal

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


class Guard:
    """A foreign Origin is another site's script. A foreign Host is another site's name that has
    been pointed at this machine; an address in figures cannot be that."""

    def __init__(self, application: WSGIApplication, host: str, proxy: str | None = None) -> None:
        self._application = application
        self._private = is_loopback(host)
        self._names = {"localhost", host.lower()}
        self._proxy = proxy
        if proxy:
            self._names.add(urlsplit(proxy).hostname or host)
        if not self._private:
            machine = socket.gethostname().lower()
            self._names |= {machine, f"{machine.partition('.')[0]}.local"}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        host = environ.get("HTTP_HOST", "").lower()
        origin = environ.get("HTTP_ORIGIN")
        own_origins = (f"http://{host}", f"https://{host}", self._proxy)
        if not self._is_ours(host):
            why = refusal("This server does not answer to that host name.", code="foreign_host")
        elif origin is not None and origin.lower() not in own_origins:
            why = refusal("This server does not answer other sites.", code="foreign_origin")
        else:
            return self._application(environ, start_response)
        start_response("403 Forbidden", [("Content-Type", "application/json")])
        return [msgspec.json.encode({"error": why})]

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or ip_address(name).is_loopback or not self._private
        except ValueError:
            return False
