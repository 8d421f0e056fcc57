"""Where the server stands, and the addresses by which others reach it."""

import socket
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "bridge")


@dataclass(frozen=True)
class Site:
    host: str
    """Where it listens."""
    port: int = 0
    proxy: str | None = None
    """The origin of a reverse proxy in front of it."""

    @property
    def shared(self) -> bool:
        return self.proxy is not None or not is_loopback(self.host)

    def origins(self, asked_for: str = "") -> list[str]:
        """What other machines can open, the likeliest first. `asked_for` is a Host header."""
        if self.proxy:
            return [self.proxy]
        if not self.shared:
            return []
        hosts = network_addresses() if self.host in ("0.0.0.0", "::", "") else [self.host]
        found = [
            f"[{host}]:{self.port}" if ":" in host else f"{host}:{self.port}" for host in hosts
        ]
        name = urlsplit(f"//{asked_for}").hostname
        if name and name not in ("0.0.0.0", "::") and not is_loopback(name):
            found.insert(0, asked_for)  # it has just been shown to work
        return [f"http://{address}" for address in dict.fromkeys(found)]


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses. Those of containers and VPNs come last."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda entry: entry[0])
    return [at for _, at in found if not (is_loopback(at) or ip_address(at).is_link_local)]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
