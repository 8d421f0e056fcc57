"""Other software on the machine, and other platforms, whose answers are played by mocks."""

import errno
import os
import socket
from types import SimpleNamespace
from unittest.mock import Mock

import psutil
import pytest
import requests
import simple_websocket
from support.sockets import SMALL, Tab

from sokoscope.server.caps import SHARED, AdmissionControl
from sokoscope.server.commands import listening
from sokoscope.server.deployment import Deployment
from sokoscope.solver.errors import SokoscopeError


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("header", [{"Connection": "upgrade"}, {"Upgrade": "websocket"}], ids=str)
def test_a_proxy_may_call_every_request_an_upgrade(server, header, chunked):
    body = iter([SMALL.encode()]) if chunked else SMALL
    reply = requests.post(f"{server.url}/internal/jobs/read", body, headers=header, timeout=30)
    assert reply.json()["levels"][0]["boxes"] == 2


def test_sockets_connect_though_gevent_websocket_is_installed(start_server, tmp_path):
    (tmp_path / "geventwebsocket.py").touch()  # Engine.IO only asks whether it can be imported
    with Tab(start_server(env=os.environ | {"PYTHONPATH": str(tmp_path)})) as tab:
        assert tab.open(SMALL)


def test_a_reply_is_sent_whole_though_the_socket_takes_little_at_a_time():
    """Before 1.2, simple-websocket dropped whatever did not fit the socket's buffer."""
    sent = bytearray()
    slow = SimpleNamespace(send=lambda data: sent.extend(data[:1000]), sendall=sent.extend)
    handshake = {
        "werkzeug.socket": slow,
        "HTTP_HOST": "localhost",
        "HTTP_CONNECTION": "upgrade",
        "HTTP_UPGRADE": "websocket",
        "HTTP_SEC_WEBSOCKET_VERSION": "13",
        "HTTP_SEC_WEBSOCKET_KEY": "MDEyMzQ1Njc4OWFiY2RlZg==",
    }
    simple_websocket.Server(handshake, thread_class=Mock()).send("x" * 5000)
    assert sent.endswith(b"x" * 5000)


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_the_ipv6_wildcard_takes_ipv4_too_and_knows_its_own_machine():
    with (
        listening.listen("::", range(1)) as listener,
        socket.create_connection(("127.0.0.1", listener.getsockname()[1])),
    ):
        accepted, (address, *_) = listener.accept()
        accepted.close()
    admission = AdmissionControl(Deployment("::"))
    assert admission.visitor({"REMOTE_ADDR": address}).caps is not SHARED
    assert admission.visitor({"REMOTE_ADDR": "::ffff:192.0.2.1"}).caps is SHARED


def fit_adapters(monkeypatch, adapters):
    """Each is a hardware address, then IP addresses."""

    def entries(hardware, *addresses):
        families = [socket.AF_INET6 if ":" in at else socket.AF_INET for at in addresses]
        pairs = [(psutil.AF_LINK, hardware), *zip(families, addresses, strict=True)]
        return [SimpleNamespace(family=family, address=at) for family, at in pairs]

    addresses = {name: entries(*adapter) for name, adapter in adapters.items()}
    states = dict.fromkeys(adapters, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


@pytest.mark.parametrize(
    ("host", "dual_stack", "expected"),
    [
        ("0.0.0.0", True, ["192.0.2.5"]),
        ("::", True, ["192.0.2.5", "[2001:db8::5]"]),
        ("::0", True, ["192.0.2.5", "[2001:db8::5]"]),
        ("::", False, ["[2001:db8::5]"]),
    ],
)
def test_only_addresses_that_are_listened_on_are_offered(monkeypatch, host, dual_stack, expected):
    wifi = ["02:00:00:00:00:01", "fe80::5%wlan0", "2001:db8::5", "192.0.2.5"]
    fit_adapters(monkeypatch, {"lo": ["", "::1", "127.0.0.1"], "wlan0": wifi})
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: dual_stack)
    assert Deployment(host, 80).origins() == [f"http://{at}:80" for at in expected]


@pytest.mark.parametrize(
    ("name", "hardware"),
    [
        ("VMware Network Adapter VMnet8", "02-00-00-00-00-08"),
        ("VirtualBox Host-Only Network", "02-00-00-00-00-08"),
        ("Ethernet 2", "0A-00-27-00-00-0C"),
        ("Ethernet 3", "00-50-56-C0-00-01"),
        ("vEthernet (WSL)", "00-15-5D-00-00-01"),
        ("Tailscale", ""),
        ("vboxnet0", "0a:00:27:00:00:00"),
    ],
)
@pytest.mark.parametrize("real", ["02-00-00-00-00-01", "08-00-27-00-00-01", "00-50-56-80-00-01"])
def test_a_virtual_adapter_comes_last(monkeypatch, name, hardware, real):
    """Inside a virtual machine, the real adapter has VirtualBox's or VMware's prefix too."""
    fit_adapters(monkeypatch, {name: [hardware, "192.0.2.1"], "Ethernet": [real, "192.0.2.5"]})
    assert Deployment("0.0.0.0", 80).origins() == ["http://192.0.2.5:80", "http://192.0.2.1:80"]


EXCLUSIVE = -5


@pytest.fixture
def windows(monkeypatch):
    """Sockets that bind as Windows' do: only the same address clashes, unless a wildcard is held
    exclusively. Gives the class, with which a test plays another program."""
    held = {}

    class Socket:
        def __init__(self, *_):
            self.exclusive, self.address = False, None

        def setsockopt(self, _level, option, _value):
            self.exclusive |= option == EXCLUSIVE

        def bind(self, address):
            if address in held:
                raise OSError(errno.EADDRINUSE, "in use")
            if held.get(("0.0.0.0", address[1])):
                raise OSError(errno.EACCES, "forbidden")
            held[address], self.address = self.exclusive, address

        def listen(self, _backlog):
            pass

        def close(self):
            held.pop(self.address, None)

    monkeypatch.setattr(listening, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(socket, "SO_EXCLUSIVEADDRUSE", EXCLUSIVE, raising=False)
    monkeypatch.setattr(socket, "socket", Socket)
    return Socket


@pytest.mark.parametrize(("theirs", "ours"), [("127.0.0.1", "0.0.0.0"), ("0.0.0.0", "127.0.0.1")])
def test_on_windows_a_port_is_not_shared_with_an_earlier_server(windows, theirs, ours):
    windows().bind((theirs, 8765))
    assert listening.listen(ours, range(8765, 8770)).address == (ours, 8766)
    for port in (8765, 8766):
        with pytest.raises(SokoscopeError, match=f"port {port} is already in use"):
            listening.listen(ours, range(port, port + 1))


def test_on_windows_a_port_is_not_shared_with_a_later_server(windows):
    listening.listen("0.0.0.0", range(8765, 8766))
    with pytest.raises(PermissionError):
        windows().bind(("127.0.0.1", 8765))
