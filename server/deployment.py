"""Where the server stands, and the addresses by which others reach it."""

import re
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import psutil

_VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|cni|docker|lx[cd]|podman|tap|u?tun|vbox|veth|virbr|vme?net|vnic|wg|zt)"
    r"|tailscale|virtualbox|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
_VIRTUAL_HARDWARE = re.compile(r"0a.00.27|00.50.56.c0", re.IGNORECASE)
"""The host's side of VirtualBox's and VMware's networks, which Windows may call "Ethernet 2"."""


@dataclass(frozen=True)
class Deployment:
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
        hosts = _network_addresses(self.host) if is_wildcard(self.host) else [self.host]
        found = [
            f"[{host}]:{self.port}" if ":" in host else f"{host}:{self.port}" for host in hosts
        ]
        name = urlsplit(f"//{asked_for}").hostname
        if name and not is_wildcard(name) and not is_loopback(name):
            found.insert(0, asked_for)  # it has just been shown to work
        return [f"http://{address}" for address in dict.fromkeys(found)]


def _network_addresses(wildcard: str) -> list[str]:
    """What a server on `wildcard` answers at. Those of virtual machines, containers and VPNs come
    last, and IPv6, which a phone may lack, comes after IPv4."""
    families = [socket.AF_INET6] if ":" in wildcard else []
    if not families or socket.has_dualstack_ipv6():
        families.append(socket.AF_INET)
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (_is_virtual(name, entries), entry.family == socket.AF_INET6, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family in families
    ]
    found.sort(key=lambda entry: entry[:2])
    return [at for *_, at in found if not (is_loopback(at) or ip_address(at).is_link_local)]


def _is_virtual(adapter: str, entries: list[Any]) -> bool:
    hardware = (entry.address for entry in entries if entry.family == psutil.AF_LINK)
    return bool(_VIRTUAL_NAME.search(adapter)) or any(map(_VIRTUAL_HARDWARE.match, hardware))


def is_wildcard(host: str) -> bool:
    try:
        return ip_address(host).is_unspecified
    except ValueError:
        return not host


def is_loopback(host: str) -> bool:
    try:
        # A server on `::` sees an IPv4 client as ::ffff:127.0.0.1.
        return ip_address(re.sub(r"^::ffff:(?=.*\.)", "", host)).is_loopback
    except ValueError:
        return host.lower() == "localhost"
