"""What only a real process shows: signals, terminals, encodings and imports."""

import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from support.commands import CORRIDOR, PAIR, VAST, titled
from support.servers import SOKOSCOPE

from sokoscope.solver import load

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs signals or a pseudo-terminal")


@contextmanager
def solving(text, *flags, stderr=subprocess.PIPE, env=None):
    Path("in.xsb").write_text(text, encoding="utf-8")
    with subprocess.Popen(
        [SOKOSCOPE, "solve", "in.xsb", "-i", "bfs", *flags],
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        env=os.environ | (env or {}),
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until_saved(title):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        with suppress(ValueError):
            if any(level.title == title and level.solutions for level in load("out.sok")):
                return
        time.sleep(0.02)
    pytest.fail(f"{title} was never saved")


@posix_only
@pytest.mark.parametrize(
    ("jobs", "order"), [("1", {"Quick": PAIR, "Slow": VAST}), ("2", {"Slow": VAST, "Quick": PAIR})]
)
def test_ctrl_c_keeps_the_results_so_far(jobs, order):
    with solving(titled(**order), "--json", "--jobs", jobs, "-o", "out.sok") as process:
        wait_until_saved("Quick")
        os.killpg(process.pid, signal.SIGINT)
        output, errors = process.communicate(timeout=20)
    assert (process.returncode, json.loads(output)["title"]) == (130, "Quick")
    assert errors.endswith("Interrupted.\n")
    assert "Traceback" not in errors


@posix_only
def test_a_killed_batch_keeps_its_results_and_leaves_no_worker():
    with solving(titled(Slow=VAST, Quick=PAIR), "--jobs", "2", "-o", "out.sok") as process:
        wait_until_saved("Quick")
        process.kill()
        process.communicate(timeout=20)  # the pipes stay open while any worker lives
    assert [len(level.solutions) for level in load("out.sok")] == [0, 1]


@posix_only
def test_progress_shows_on_a_terminal():
    ours, theirs = os.openpty()
    with solving(VAST, "--time-limit", "20", stderr=theirs, env={"TERM": "xterm"}) as process:
        os.close(theirs)
        shown = b""
        while b"expanded" not in shown:
            shown += os.read(ours, 4096)
        assert process.poll() is None
    os.close(ours)


def test_a_terminal_that_is_not_utf8_gets_escapes():
    with solving(f"{CORRIDOR}Title: \u7bb1\n", env={"PYTHONIOENCODING": "ascii"}) as process:
        output, _ = process.communicate()
    assert (process.returncode, output.splitlines()[0]) == (0, "Level 1: \\u7bb1")


def test_solving_a_small_level_imports_nothing_heavy():
    with solving(CORRIDOR, env={"PYTHONPROFILEIMPORTTIME": "1"}) as process:
        _, report = process.communicate()
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "click" in imported
    assert not imported & {"rich", "flask", "gevent", "multiprocessing", "zipfile", "xml"}
