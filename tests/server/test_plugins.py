from support.plugins import write_plugin
from support.servers import wait_until
from support.sockets import PATIENCE, SMALL, Tab


def test_an_endless_loop_holds_up_no_other_search(start_server, tmp_path):
    looping = tmp_path / "looping"
    plugin = write_plugin(
        tmp_path,
        "def heuristic(position):",
        "    if position.player != (5, 2):",
        f"        open({str(looping)!r}, 'w').close()",
        "        while True: pass",
        "    return 0",
    )
    server = start_server("--plugin", plugin)
    with Tab(server) as student, Tab(server) as other:
        for run in range(4):  # some on each shared worker
            other.open(SMALL, run)
        before = set(server.workers())
        student.open(SMALL, algorithm="astar", heuristic="mine.py")
        assert len(set(server.workers()) - before) == 1
        student.call("advance", delta=1)
        wait_until(looping.exists)
        for run in range(4):
            other.call("play", run, speed="max")
            other.frame(run, state="solved")
        assert student.failures.empty()
        assert "mine.py, line 4: stopped" in student.failures.get(timeout=PATIENCE)["message"]
