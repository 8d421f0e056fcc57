"""A class on a server of this script's own, on loopback, played by the official Socket.IO client.

The server is told that it is behind a proxy, so the caps of a shared server apply, and everyone
comes from one address. With no flag, all three figures are measured. It exits with 1 on a miss.
"""

# ruff: noqa: E402
from gevent import monkey

monkey.patch_all()  # as real threads, 200 clients would mostly wait for Python's lock

import argparse
import json
import queue
import random
import re
import secrets
import statistics
import subprocess
import sys
import threading
import time
from bisect import bisect_left
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import msgspec
import psutil
import socketio

SOKOSCOPE = Path(sys.executable).with_name("sokoscope")
VIEWERS = 200
STUDENTS = 40
STEPS_A_SECOND = 4
P99_MILLISECONDS = 250
MOST_GROWTH = 1.1
LONGEST_SECONDS = 3600
PATIENCE_SECONDS = 30
LEVEL = """\
##############
#@           #
# $ $ $ $    #
#            #
# $ $ $ $    #
#            #
#        ....#
#        ....#
##############"""


class Tab:
    def __init__(self, url: str) -> None:
        self.frames: queue.Queue[dict[str, Any]] = queue.Queue()
        self.arrivals: list[tuple[int, float]] = []
        """Each step of the room that came, and when."""
        # Its own checks of UTF-8 and of integers are in Python, and would take most of the time.
        quick = {"skip_utf8_validation": True}
        codec = SimpleNamespace(dumps=json.dumps, loads=msgspec.json.decode)
        self.socket = socketio.Client(reconnection=False, json=codec, websocket_extra_options=quick)
        self.socket.on("frame", self.frames.put)
        self.socket.on("room", self._note)
        # By itself the client starts a thread for each message, which is then what is measured.
        engine = self.socket.eio
        trigger = engine._trigger_event  # noqa: SLF001 (there is no option for this)
        engine._trigger_event = lambda *args, **_: trigger(*args, run_async=False)  # noqa: SLF001
        self.socket.connect(url, transports=["websocket"], wait_timeout=PATIENCE_SECONDS)

    def close(self) -> None:
        if self.socket.connected:
            self.socket.eio.ws.abort()

    def call(self, event: str, **fields: object) -> Any:
        reply = self.socket.call(event, fields, timeout=PATIENCE_SECONDS)
        if "error" in reply:
            raise RuntimeError(f"{event} was refused: {reply['error']['message']}")
        return reply["value"]

    def open(self, step: int = 0) -> None:
        self.call(
            "open",
            run=0,
            search={"rows": LEVEL.split("\n"), "settings": {"algorithm": "bfs"}},
            step=step,
        )
        self.reach(step)

    def reach(self, step: int) -> None:
        while self.frames.get(timeout=PATIENCE_SECONDS)["snapshot"]["step"] != step:
            pass

    def _note(self, parts: dict[str, Any]) -> None:
        if "frame" in parts:
            self.arrivals.append((parts["frame"]["snapshot"]["step"], time.perf_counter()))


class Lecture:
    def __init__(self, url: str, server: psutil.Process, tabs: ExitStack) -> None:
        self.url = url
        self.server = server
        self._tabs = tabs

    def tab(self) -> Tab:
        tab = Tab(self.url)
        self._tabs.callback(tab.close)
        return tab

    def room(self, viewers: int, step: int) -> tuple[Tab, list[Tab], str]:
        presenter = self.tab()
        presenter.open(step)
        code = presenter.call("host")["code"]
        presenter.call("present", run=0)
        audience = [self.tab() for _ in range(viewers)]
        for viewer in audience:
            viewer.call("join", code=code, voter=secrets.token_hex(16))
        wait_for_step(audience, step)
        return presenter, audience, code


@contextmanager
def served() -> Iterator[Lecture]:
    command = [str(SOKOSCOPE), "serve", "--no-browser", "--port", "0"]
    command += ["--proxy", "http://localhost"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        ExitStack() as tabs,
    ):
        tabs.callback(server.kill)
        address = re.search(r"http://[^\s/]+", server.stdout.readline() if server.stdout else "")
        if not address:
            sys.exit("The server did not start.")
        yield Lecture(address[0], psutil.Process(server.pid), tabs)


def ticks(seconds: float, rate: float = STEPS_A_SECOND) -> Iterator[int]:
    """1, 2, 3... at an even pace from a random start, until the time is up."""
    began = time.perf_counter() + random.random() / rate
    for tick in range(max(round(seconds * rate), 1)):
        time.sleep(max(began + tick / rate - time.perf_counter(), 0))
        yield tick + 1
        if time.perf_counter() > began + seconds:
            return


def wait_for_step(viewers: list[Tab], step: int) -> None:
    deadline = time.perf_counter() + PATIENCE_SECONDS
    while not all(viewer.arrivals and viewer.arrivals[-1][0] == step for viewer in viewers):
        if time.perf_counter() > deadline:
            sys.exit(f"Not every viewer was shown step {step}.")
        time.sleep(0.05)


def room(lecture: Lecture, seconds: float) -> bool:
    """From the presenter's key press until a viewer has that step or a later one."""
    first = 1000  # by which a frame's chart has grown to its full size
    presenter, viewers, _ = lecture.room(VIEWERS, first)
    pressed = {}
    for tick in ticks(seconds):
        pressed[first + tick] = time.perf_counter()
        presenter.call("advance", run=0, delta=1)
    wait_for_step(viewers, max(pressed))
    delays = [
        viewer.arrivals[bisect_left(viewer.arrivals, (step, 0))][1] - then
        for viewer in viewers
        for step, then in pressed.items()
    ]
    return report(f"{VIEWERS} viewers of one room", delays)


def students(lecture: Lecture, seconds: float) -> bool:
    """From a student's key press until its frame."""
    done = threading.Event()

    def race(tab: Tab) -> None:
        while not done.is_set():
            tab.open()
            tab.call("play", run=0, speed="max")
            while not (done.is_set() or tab.frames.get(timeout=PATIENCE_SECONDS)["result"]):
                pass

    def step(tab: Tab) -> list[float]:
        delays = []
        for tick in ticks(seconds):
            began = time.perf_counter()
            tab.call("advance", run=0, delta=1)
            tab.reach(tick)
            delays.append(time.perf_counter() - began)
        return delays

    tabs = [lecture.tab() for _ in range(STUDENTS)]
    for tab in tabs:
        tab.open()
    with ThreadPoolExecutor(STUDENTS + 2) as threads:
        racers = [threads.submit(race, lecture.tab()) for _ in range(2)]
        try:
            delays = [delay for each in threads.map(step, tabs) for delay in each]
        finally:
            done.set()
        for racer in racers:
            racer.result()
    return report(f"{STUDENTS} students stepping while two run unthrottled", delays)


def memory(lecture: Lecture, seconds: float) -> bool:
    """A room steps and votes, while each second a student joins, searches alone and leaves."""
    presenter, viewers, code = lecture.room(VIEWERS, 1000)
    samples = []
    for tick in ticks(seconds, rate=1):
        for _ in range(STEPS_A_SECOND):
            presenter.call("advance", run=0, delta=1)
        if tick % 5 == 1:
            poll = presenter.call("pose", run=0, kind="next")["id"]
            for viewer in viewers:
                viewer.socket.emit("vote", {"poll": poll, "option": random.randrange(2)})
                viewer.arrivals.clear()
        elif tick % 5 == 3:
            presenter.call("reveal")
        presenter.frames.queue.clear()
        visitor = Tab(lecture.url)
        try:
            visitor.call("join", code=code, voter=secrets.token_hex(16))
            visitor.open(2000)
        finally:
            visitor.close()
        workers = lecture.server.children(recursive=True)
        samples.append([megabytes([lecture.server]), megabytes(workers)])
    flat = True
    quarter = max(len(samples) // 4, 1)
    for name, series in zip(("server", "workers"), zip(*samples, strict=True), strict=True):
        # The first quarter is for warming up.
        early = statistics.median(series[quarter : 2 * quarter] or series)
        late = statistics.median(series[-quarter:])
        flat &= late <= MOST_GROWTH * early
        print(
            f"Memory of the {name} over {seconds:g} s: {early:.1f} MB in the second quarter, "
            f"{late:.1f} MB in the last, a ratio of {late / early:.2f} (target: {MOST_GROWTH})"
        )
    return flat


def megabytes(processes: list[psutil.Process]) -> float:
    return float(sum(process.memory_info().rss for process in processes) / 2**20)


def report(what: str, delays: list[float]) -> bool:
    percentiles = statistics.quantiles(delays, n=100, method="inclusive")
    median, p99 = 1000 * percentiles[49], 1000 * percentiles[98]
    print(
        f"{what}: median {median:.0f} ms, p99 {p99:.0f} ms, of {len(delays):,} steps "
        f"(target: p99 under {P99_MILLISECONDS} ms)"
    )
    return p99 < P99_MILLISECONDS


FIGURES: dict[Callable[[Lecture, float], bool], float] = {room: 30, students: 30, memory: 600}


def duration(text: str) -> float:
    if not 1 <= float(text) <= LONGEST_SECONDS:
        raise argparse.ArgumentTypeError(f"give 1 to {LONGEST_SECONDS} seconds")
    return float(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for figure, usual in FIGURES.items():
        flag, text = f"--{figure.__name__}", f"{figure.__doc__} Usually {usual} s."
        parser.add_argument(flag, type=duration, metavar="SECONDS", help=text)
    given = vars(parser.parse_args())
    chosen = {figure: given[figure.__name__] for figure in FIGURES if given[figure.__name__]}
    met = []
    for figure, seconds in (chosen or FIGURES).items():
        with served() as lecture:
            met.append(figure(lecture, seconds))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
