"""Says how a submission's command ended."""

import builtins
import re
import signal
import sys

from sokoscope.server.grading.assignment import Rules
from sokoscope.server.grading.warden import DISK_MEGABYTES, Usage
from sokoscope.server.grading.workspace import Ended
from sokoscope.solver.message import Message

_EXCERPT_BYTES = 1_500
_CANNOT_START = (126, 127)
_WINDOWS_CRASHES = {
    0xC0000005: "ACCESS_VIOLATION",
    0xC0000094: "INTEGER_DIVIDE_BY_ZERO",
    0xC00000FD: "STACK_OVERFLOW",
    0xC0000374: "HEAP_CORRUPTION",
    0xC0000409: "STACK_BUFFER_OVERRUN",
}
_PYTHON_ERROR = re.compile(rb"line (\d{1,5}): (\w{1,30})")


def why_stopped(usage: Usage, rules: Rules, seconds: float) -> str:
    """Empty if it kept to the limits."""
    reasons = {
        "time": Message(
            "It passed the limit of {limit:g} s of CPU time.", code="over_cpu_time", limit=seconds
        ),
        "waiting": Message(
            "It was stopped after {limit:g} s of doing nothing. Does it sleep, or wait for input?",
            code="kept_waiting",
            limit=seconds,
        ),
        "memory": Message(
            "It passed the memory limit of {limit:,g} MB.",
            code="over_memory",
            limit=rules.memory_limit,
        ),
        "output": Message(
            "It printed more than the limit of {limit:g} MB of output.",
            code="over_output",
            limit=rules.output_limit,
        ),
        "processes": Message(
            "It started more than the limit of {limit:,} processes.",
            code="over_processes",
            limit=rules.process_limit,
        ),
        "disk": Message(
            "It wrote more than the limit of {limit} MB to the disk.",
            code="over_disk",
            limit=DISK_MEGABYTES,
        ),
    }
    return reasons[usage.stop] if usage.stop else ""


def why_crashed(ended: Ended, rules: Rules) -> str:
    """Empty if it exited with 0. It repeats none of the submission's own words."""
    status = ended.usage.exit_code or 0
    if name := _crash(status):
        return Message("It crashed with {name}.", code="crashed", name=name)
    if not status:
        return ""
    found = _PYTHON_ERROR.search(ended.errors.rstrip().rpartition(b"\n")[2])
    if rules.entry and found and isinstance(vars(builtins).get(found[2].decode()), type):
        return Message(
            "{file} raised {error} at line {line}.",
            code="entry_raised",
            file=rules.entry,
            error=found[2].decode(),
            line=int(found[1]),
        )
    if rules.entry:
        return Message(
            "{file} failed; `sokoscope check {file}` may show how.",
            code="entry_failed",
            file=rules.entry,
        )
    if status in _CANNOT_START:
        return Message("The program is missing, or cannot be started.", code="cannot_start")
    return Message("It exited with status {status}.", code="exit_status", status=status)


def _crash(status: int) -> str | None:
    if sys.platform == "win32":
        return _WINDOWS_CRASHES.get(status)
    number = -status if status < 0 else status - 128  # as a shell and bubblewrap pass it on
    return signal.Signals(number).name if number in set(signal.Signals) else None


def excerpt(printed: bytes) -> str:
    """Its start, which has a compiler's first error, and its end, which has a crash."""
    if len(printed) > 2 * _EXCERPT_BYTES:
        printed = printed[:_EXCERPT_BYTES] + b"\n[...]\n" + printed[-_EXCERPT_BYTES:]
    return printed.decode(errors="replace").strip("\n")
