"""`solve --cluster`, on a real scheduler and real worker processes on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from support.commands import CORRIDOR, NO_GOAL, PAIR, STUCK, VAST, records, run, titled

from sokoscope.solver import load
from sokoscope.solver.commands import cluster

SOKOSCOPE = Path(sys.executable).with_name("sokoscope")


@pytest.fixture(scope="module")
def client():
    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    # Even without a dashboard the scheduler serves HTTP, by default on a fixed, open port.
    local["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as made, Client(made) as client:
        yield client


def busy_workers(client):
    states = client.run(lambda dask_worker: (os.getpid(), bool(dask_worker.active_threads)))
    return [pid for pid, busy in states.values() if busy]


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def start(client, *flags):
    command = [SOKOSCOPE, "solve", "set.xsb", "--json", "--cluster", client.scheduler.address]
    return subprocess.Popen([*command, *flags], stdout=subprocess.PIPE, text=True)


def test_ctrl_c_keeps_the_results_and_frees_the_workers(client):
    Path("set.xsb").write_text(titled(easy=CORRIDOR, vast=VAST))
    with start(client, "-i", "bfs", "--time-limit", "100", "-o", "out.sok") as process:
        assert json.loads(process.stdout.readline())["lurd"] == "RR"
        eventually(lambda: busy_workers(client))
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert [len(level.solutions) for level in load("out.sok")] == [1, 0]
    eventually(lambda: not busy_workers(client))


def test_results_are_those_of_a_local_run_though_a_worker_is_killed(client):
    Path("set.xsb").write_text(titled(a=CORRIDOR, b=VAST, c=PAIR, d=STUCK, e=NO_GOAL, f=VAST))
    flags = ("-i", "bfs", "--node-limit", "60000")
    with start(client, *flags) as process:
        os.kill(eventually(lambda: busy_workers(client))[0], signal.SIGKILL)
        remote = [json.loads(line) | {"seconds": 0} for line in process.stdout]
    assert remote == [record | {"seconds": 0} for record in records("solve", "set.xsb", *flags)]
    assert process.returncode == 2


def test_a_silent_scheduler_or_a_missing_library_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        refused = run("solve", "-", "--cluster", address, input=CORRIDOR)
        assert refused.exit_code == 2
        assert f"no Dask scheduler answered at {address}" in refused.stderr
        assert "takes a scheduler's" in run("solve", "-", "--cluster", "", input=CORRIDOR).stderr
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert "`cluster` extra" in run("solve", "-", "--cluster", address, input=CORRIDOR).stderr
