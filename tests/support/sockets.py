"""A tab as the server sees it, played by the official Socket.IO client."""

import queue
import time
from collections import defaultdict

import socketio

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
        reply = self.socket.call(event, {"run": run, **fields}, timeout=PATIENCE)
        if "error" in reply:
            raise RefusalError(reply["error"])
        return reply["value"]

    def open(self, level, run=0, step=0, **settings):
        self.frames[run] = queue.Queue()
        settings = {"algorithm": "bfs"} | settings
        return self.call("open", run, level=level, settings=settings, step=step)

    def frame(self, run=0, where=lambda frame: True, **fields):
        """The next frame that has these fields, which may be its snapshot's."""
        deadline = time.monotonic() + PATIENCE
        while True:
            frame = self.frames[run].get(timeout=max(deadline - time.monotonic(), 0))
            if fields.items() <= (frame["snapshot"] | frame).items() and where(frame):
                return frame
