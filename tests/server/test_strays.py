"""Requests that stall, or that no page would send. The server answers, and prints nothing."""

import json
import socket
from contextlib import ExitStack, suppress

import pytest
import requests
import websocket
from support.servers import Server
from support.sockets import PATIENCE, SMALL, Tab, plain_socket, socket_address

from sokoscope.server.caps import MEGABYTE, SHARED
from sokoscope.server.http.api import MAX_JOBS
from sokoscope.server.jobs import JOBS
from sokoscope.server.protocol import COMMANDS
from sokoscope.server.rooms.messages import MESSAGES

HOST = b" HTTP/1.1\r\nHost: localhost\r\n"
UPLOAD = b"POST /internal/jobs/read" + HOST
SOCKET = b"GET /socket.io/?EIO=4&transport=websocket" + HOST + b"Upgrade: websocket\r\n"
KEY = b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n"


@pytest.fixture(scope="module")
def logged(tmp_path_factory):
    with (tmp_path_factory.mktemp("strays") / "stderr").open("a+") as log:
        server = Server(stderr=log)
        yield server, log
        server.stop()


@pytest.fixture
def quiet(logged):
    """A server that must still work after the test, and must have printed nothing."""
    server, log = logged
    log.truncate(0)
    yield server
    with Tab(server) as tab:
        assert tab.open(SMALL)
    log.seek(0)
    assert log.read() == ""


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)


@pytest.mark.parametrize(
    "sent",
    [
        pytest.param(b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03" + bytes(range(256)), id="TLS"),
        b"SSH-2.0-OpenSSH_9.2\r\n",
        b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
        b"GET / HTTP/1\r\n\r\n",
        pytest.param(b"GET /" + HOST + b"A: b\r\n" * 200 + b"\r\n", id="200 headers"),
        UPLOAD + b"Content-Length: many\r\n\r\n",
        UPLOAD + b"Content-Length: 100\r\n\r\nshort",
        UPLOAD + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n",
        b"GET /socket.io/?EIO=3&transport=polling" + HOST + b"\r\n",
        SOCKET + KEY + b"\r\n",
        SOCKET + b"Connection: upgrade\r\n\r\n",
        SOCKET + KEY.replace(b"13", b"99") + b"Connection: upgrade\r\n\r\n",
    ],
)
def test_a_malformed_request_gets_400(quiet, sent):
    with connect(quiet) as connection, connection.makefile("rb") as reply:
        connection.sendall(sent)
        connection.shutdown(socket.SHUT_WR)
        assert reply.readline().split()[1] == b"400"


@pytest.mark.parametrize(
    "packet", ["", "x", "9", "4", "42", "42{}", "425", "431", "4[1]", "461-1[]", "4²"]
)
def test_a_packet_that_no_page_sends_closes_its_socket(quiet, packet):
    plain = plain_socket(quiet)
    plain.send(packet)
    with suppress(ConnectionError, websocket.WebSocketConnectionClosedException):
        assert plain.recv() == ""
    plain.shutdown()


def test_bytes_that_are_no_websocket_frame_close_the_socket(quiet):
    plain = plain_socket(quiet)
    plain.sock.sendall(b"\xff" * 64)
    assert plain.recv() == ""
    plain.shutdown()


def test_a_socket_cannot_be_opened_twice(quiet):
    first = websocket.create_connection(socket_address(quiet), timeout=PATIENCE)
    again = f"{socket_address(quiet)}&sid={json.loads(first.recv()[1:])['sid']}"
    with pytest.raises(websocket.WebSocketBadStatusException, match="400"):
        websocket.create_connection(again, timeout=PATIENCE)
    first.shutdown()


def refusal(plain, text):
    plain.send("421" + text)
    return json.loads(plain.recv().removeprefix("431"))[0]["error"]["message"]


def test_a_malformed_event_gets_its_reason(quiet):
    plain = plain_socket(quiet)
    plain.send_binary(b"\0\xff")  # which is ignored
    for text in ["[", "[]", "[[]]", "[{}]", '["open",{"level":"\\ud800"}]']:
        assert "Malformed message" in refusal(plain, text)
    for name in ["connect", "disconnect", "*"]:  # which mean something to Socket.IO
        assert "Unknown event" in refusal(plain, json.dumps([name, {"REMOTE_ADDR": "::1"}]))
    plain.shutdown()


@pytest.mark.parametrize("depth", [500, 100_000])
def test_deep_json_is_refused_by_every_event(quiet, depth):
    plain = plain_socket(quiet)
    for name in [*COMMANDS, *MESSAGES]:
        assert "too deeply" in refusal(plain, f'["{name}",{{"x":{"[" * depth}{"]" * depth}}}]')
    plain.shutdown()


def stall(connections, server, length=100, sent=b"#"):
    """Returns once the server is reading the body."""
    connection = connections.enter_context(connect(server))
    connection.sendall(UPLOAD + b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n" % length)
    assert b" 100 " in connection.recv(100)
    connection.sendall(sent)
    return connection


def test_stalled_uploads_hold_up_no_job(quiet):
    with ExitStack() as connections:
        for _ in range(MAX_JOBS + 1):
            stall(connections, quiet)
        assert requests.post(f"{quiet.url}/internal/jobs/read", SMALL).ok
        assert requests.get(f"{quiet.url}/internal/collections").ok


def test_unfinished_uploads_count_against_their_address(start_server):
    server = start_server("--proxy", "https://class.example")
    with ExitStack() as connections:
        for _ in range(2 * int(SHARED.uploads_an_address) // SHARED.upload_bytes):
            last = stall(connections, server, 2 * MEGABYTE, b"#" * (2 * MEGABYTE - 1))
        assert b" 429 " in last.recv(100)
        other = {"X-Forwarded-For": "another"}
        assert requests.post(f"{server.url}/internal/jobs/read", SMALL, headers=other).ok


@pytest.mark.parametrize(
    "body",
    [b"[" * 100_000, b'{"x":' * 100_000, b'{"level":"\xff","rows":["\xff"]}'],
    ids=["deep arrays", "deep objects", "not UTF-8"],
)
def test_unreadable_json_is_no_fault_of_any_job(quiet, body):
    for name in JOBS:
        reply = requests.post(f"{quiet.url}/internal/jobs/{name}", body)
        assert reply.status_code < 500, name
        assert "fault of its own" not in reply.text, name  # a stream has sent its 200 by then
