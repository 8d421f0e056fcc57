"""A tab as the server sees it, played by the official Socket.IO client."""

import queue
import secrets
import time
from collections import defaultdict

import socketio
import websocket
from support.servers import wait_until

PATIENCE = 30

TWO_PUSHES = "#######\n#@ $ .#\n#######"
SMALL = "#######\n#     #\n# $$  #\n# #.. #\n#@    #\n#######"
HUGE = "\n".join(
    [
        "##############",
        "#@           #",
        "# $ $ $ $    #",
        "#            #",
        "# $ $ $ $    #",
        "#            #",
        "#        ....#",
        "#        ....#",
        "##############",
    ]
)
"""Breadth-first search does not come near the end of this one."""


def named(level, **settings):
    return {"rows": level.split("\n"), "settings": settings}


class RefusalError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.error = error


class Tab:
    def __init__(self, server, **options):
        self.frames = defaultdict(queue.Queue)
        self.failures = queue.Queue()
        self.socket = socketio.Client(reconnection=False)
        self.socket.on("frame", lambda frame: self.frames[frame["run"]].put(frame))
        self.socket.on("failure", self.failures.put)
        # The client starts a thread for each message, and threads may swap two frames.
        trigger = self.socket.eio._trigger_event
        self.socket.eio._trigger_event = lambda *args, **_: trigger(*args, run_async=False)
        self.socket.connect(server.url, transports=["websocket"], wait_timeout=PATIENCE, **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        if self.socket.connected:
            self.socket.eio.ws.abort()  # a polite close can wait for seconds

    def call(self, event, run=0, **fields):
        return self.say(event, run=run, **fields)

    def say(self, event, **fields):
        reply = self.socket.call(event, fields, timeout=PATIENCE)
        if "error" in reply:
            raise RefusalError(reply["error"])
        return reply["value"]

    def open(self, level, run=0, step=0, **settings):
        self.frames[run] = queue.Queue()
        settings = {"algorithm": "bfs"} | settings
        return self.call("open", run, search=named(level, **settings), step=step)

    def frame(self, run=0, where=lambda frame: True, **fields):
        """The next frame that has these fields, which may be its snapshot's."""
        deadline = time.monotonic() + PATIENCE
        while True:
            frame = self.frames[run].get(timeout=max(deadline - time.monotonic(), 0))
            if fields.items() <= (frame["snapshot"] | frame).items() and where(frame):
                return frame


class Member(Tab):
    """A tab that presents or follows a room. `parts` is the room as it has been told it."""

    def __init__(self, server, **options):
        super().__init__(server, **options)
        self.parts = {}
        self.socket.on("room", self.parts.update)

    def show(self, level, run=0, step=0, **settings):
        self.open(level, run, step, **settings)
        self.frame(run, step=step)
        self.say("present", run=run)

    def join(self, code, voter=None):
        return self.say("join", code=code, voter=voter or secrets.token_hex(16))

    def sees(self, **parts):
        wait_until(lambda: all(self.parts.get(name) == part for name, part in parts.items()))

    def sees_step(self, step):
        wait_until(lambda: self.parts.get("frame", {}).get("resume_at") == step)


def socket_address(server):
    return f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"


def plain_socket(server):
    """A client that sends only what a test tells it to, so no acknowledgements."""
    plain = websocket.create_connection(socket_address(server), timeout=PATIENCE)
    plain.recv()
    plain.send("40")
    plain.recv()
    return plain
