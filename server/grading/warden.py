"""The process that runs one submission's commands under limits, and cleans up after them.

It writes the path of a scratch folder, and then answers each `Order` with a `Usage`, a line of
JSON at a time. When its input ends, as it does however the marker ends, it kills what is running
and removes the folder. All its descendants are the submission's, which is how it finds them.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import chdir, suppress
from functools import lru_cache
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import Literal

import msgspec
import psutil

DISK_MEGABYTES = 512
READY = b"\n\0ready\n"
"""With this, a command that takes requests ends its output for one."""
FAILED = b"\n\0failed"
"""Before READY, this stands for an exit status of 1."""
_MEGABYTE = 2**20
_SECONDS_BETWEEN_LOOKS = 0.04
_SECONDS_BETWEEN_GLANCES = 0.005
_LOOKS_BETWEEN_WEIGHINGS = 10
_LEAST_FILE_BYTES = 16_384
"""What an empty file counts as, so that a flood of those is stopped too."""
_PR_SET_CHILD_SUBREAPER = 36
_NOT_FOUND = 127
"""As a shell reports a command that it cannot start."""

Stop = Literal["time", "waiting", "memory", "output", "processes", "disk"]


class Order(msgspec.Struct):
    command: list[str] | str
    """A string is a command line as Windows takes it."""
    folder: str
    environment: dict[str, str]
    streams: tuple[str, str, str]
    """The files of standard input, output and error."""
    seconds: float
    megabytes: float
    output_megabytes: float
    processes: int
    request: str | None = None
    """A line for a command that stays running between orders. It is started only if it is not."""


class Usage(msgspec.Struct):
    exit_code: int | None
    """None if it is ready for another request."""
    seconds: float
    """Of CPU time, over all the processes."""
    stop: Stop | None = None
    """The limit that it passed."""


class _Meter:
    """What the processes of one command have used since `begin`."""

    def __init__(self, scratch: Path) -> None:
        self.seen: dict[psutil.Process, float] = {}
        self._scratch = scratch
        self._reaped_before = _reaped_seconds()
        self._total = 0.0

    def begin(self, order: Order) -> None:
        self.looked = time.monotonic()
        self._order = order
        self._earlier = self._total
        self._waited = 0.0
        self._looks = 0

    @property
    def seconds(self) -> float:
        return max(self._total, _reaped_seconds() - self._reaped_before) - self._earlier

    def look(self) -> Stop | None:
        processes = _descendants(tuple(psutil.pids()))
        if len(processes) > self._order.processes:
            return "processes"
        memory, total, runnable = 0, 0.0, False
        for process in processes:
            with suppress(psutil.Error), process.oneshot():
                own_user, own_system, *of_children = process.cpu_times()[:4]
                self.seen[process] = own_user + own_system
                total += own_user + own_system + sum(of_children)
                memory += process.memory_info().rss
                # Only Linux tells a process that waits for a core from one that sleeps.
                runnable |= psutil.LINUX and process.status() == psutil.STATUS_RUNNING
        total, now = max(total, sum(self.seen.values())), time.monotonic()
        if total <= self._total and not runnable:
            self._waited += now - self.looked
        self._total, self.looked = max(total, self._total), now
        self._looks += 1
        if memory > self._order.megabytes * _MEGABYTE:
            return "memory"
        if self._waited > self._order.seconds:
            return "waiting"
        return self.passed(weigh=self._looks % _LOOKS_BETWEEN_WEIGHINGS == 0)

    def passed(self, *, weigh: bool) -> Stop | None:
        """The limits that can still be told once the processes have gone."""
        printed = sum(Path(file).stat().st_size for file in self._order.streams[1:])
        if printed > self._order.output_megabytes * _MEGABYTE:
            return "output"
        if self.seconds > self._order.seconds:
            return "time"
        return "disk" if weigh and _is_too_full(self._scratch) else None


@lru_cache(maxsize=1)
def _descendants(_pids: tuple[int, ...]) -> list[psutil.Process]:
    """This reads every process of the machine, so it is redone only when those have changed."""
    return list(psutil.Process().children(recursive=True))


def _reaped_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _is_too_full(scratch: Path) -> bool:
    room = DISK_MEGABYTES * _MEGABYTE
    for folder, folders, files in os.walk(scratch):
        for name in folders + files:
            with suppress(OSError):
                room -= max(Path(folder, name).lstat().st_size, _LEAST_FILE_BYTES)
            if room < 0:
                return True
    return False


class _Charge:
    """A command that is running, and all that it has started."""

    def __init__(self, order: Order, scratch: Path) -> None:
        self._meter = _Meter(scratch)
        given, output, errors = map(Path, order.streams)
        # Appended to, so that the marker can empty them between requests.
        self._outputs = output.open("ab"), errors.open("ab")
        # Windows would look for the program in our own folder, whatever `cwd` said.
        with given.open("rb") as stdin, chdir(order.folder):
            self._first = subprocess.Popen(
                order.command,
                bufsize=0,
                stdin=stdin if order.request is None else subprocess.PIPE,
                stdout=self._outputs[0],
                stderr=self._outputs[1],
                env=order.environment,
                start_new_session=True,
            )

    def carry_out(self, order: Order, dismissed: threading.Event) -> Usage:
        meter, first, stop = self._meter, self._first, None
        meter.begin(order)
        if first.stdin:
            for file in self._outputs:  # on Windows, the command would write where it left off
                file.seek(0, os.SEEK_END)
            with suppress(OSError):  # it has ended, as will be seen
                first.stdin.write(f"{order.request}\n".encode())
        while first.poll() is None and not stop and not dismissed.wait(_SECONDS_BETWEEN_GLANCES):
            ready = first.stdin and _is_ready(Path(order.streams[1]))
            if ready or time.monotonic() > meter.looked + _SECONDS_BETWEEN_LOOKS:
                stop = meter.look()
            if ready and not stop:
                return Usage(None, meter.seconds)
        self.end()
        return Usage(first.returncode, meter.seconds, stop or meter.passed(weigh=True))

    def end(self) -> None:
        left = [*self._meter.seen, *psutil.Process().children(recursive=True)]
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._first.pid, signal.SIGKILL)
        with self._first:  # closes its input, and waits for it
            self._first.kill()
        while left:  # one may fork while the others are killed
            for process in left:
                with suppress(psutil.Error):
                    process.kill()
            psutil.wait_procs(left, _SECONDS_BETWEEN_LOOKS)
            left = psutil.Process().children(recursive=True)
        for file in self._outputs:
            file.close()


def _is_ready(output: Path) -> bool:
    with output.open("rb") as file:
        file.seek(max(output.stat().st_size - len(READY), 0))
        return file.read(len(READY)) == READY


def _serve(orders: Iterable[bytes], scratch: Path, dismissed: threading.Event) -> None:
    charge = None
    try:
        for line in orders:
            order = msgspec.json.decode(line, type=Order)
            try:
                charge = charge or _Charge(order, scratch)
            except OSError:
                _reply(Usage(_NOT_FOUND, 0))
                continue
            usage = charge.carry_out(order, dismissed)
            if usage.exit_code is not None:
                charge = None
            _reply(usage)
    finally:
        if charge:
            charge.end()


def _reply(value: object) -> None:
    with suppress(OSError):  # the marker has gone
        os.write(1, msgspec.json.encode(value) + b"\n")


def main() -> None:
    if sys.platform == "linux":  # an orphan then becomes our child, so none can slip away
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    # Windows sends Ctrl-C to all. Elsewhere, the submission must not inherit a deaf ear.
    signal.signal(signal.SIGINT, signal.SIG_IGN if os.name == "nt" else signal.SIG_DFL)
    orders: SimpleQueue[bytes] = SimpleQueue()
    dismissed = threading.Event()

    def listen() -> None:
        for line in sys.stdin.buffer:
            orders.put(line)
        dismissed.set()
        orders.put(b"")

    threading.Thread(target=listen, daemon=True).start()
    with TemporaryDirectory(prefix="sokoscope-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        _reply(str(scratch))
        _serve(iter(orders.get, b""), scratch, dismissed)


if __name__ == "__main__":
    main()
