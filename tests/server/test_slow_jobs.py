import sys
from http.client import HTTPConnection
from pathlib import Path

import requests
from support.servers import is_alive, wait_until
from support.sockets import SMALL, Tab


def test_slow_jobs_hold_nobody_up_and_end_with_their_clients(start_server, tmp_path):
    command = [sys.executable, "-m", "support.extra_jobs"]
    server = start_server(command=command, cwd=Path(__file__).parent.parent)
    clients = {}
    for number, name in enumerate(["endless", "endless", "blocking"]):
        marker = tmp_path / f"{name}-{number}"
        clients[marker] = HTTPConnection("127.0.0.1", server.port)
        clients[marker].request("POST", f"/internal/jobs/{name}", bytes(marker))
        wait_until(marker.exists)

    with Tab(server) as tab:
        tab.open(SMALL)
        tab.call("advance", delta=1)
        assert tab.frame(step=1)
    assert requests.post(f"{server.url}/internal/jobs/read", SMALL).ok

    for client in clients.values():
        client.close()
    wait_until(lambda: not any(tmp_path.glob("endless*")))
    workers = server.workers()
    server.stop()
    wait_until(lambda: not any(map(is_alive, workers)))
