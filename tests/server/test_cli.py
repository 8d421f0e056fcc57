import signal
import socket
import subprocess
import sys
from importlib.metadata import version

import psutil
import pytest
from support.servers import SOKOSCOPE
from support.sockets import TWO_PUSHES

from sokoscope.server.commands import cli
from sokoscope.server.commands.listening import listen


def sokoscope(*args):
    return subprocess.run([SOKOSCOPE, *args], capture_output=True, text=True, timeout=60)


def test_version_and_help():
    assert version("sokoscope") in sokoscope("--version").stdout
    listed = sokoscope("--help").stdout
    assert all(f"\n  {name} " in listed for name in cli.COMMANDS)


def test_solve_imports_no_server():
    command = [sys.executable, "-X", "importtime", SOKOSCOPE, "solve", "-"]
    done = subprocess.run(command, input=TWO_PUSHES, capture_output=True, text=True)
    assert "rRR" in done.stdout
    assert "click" in done.stderr
    assert "flask" not in done.stderr
    assert "gevent" not in done.stderr


def test_no_command_means_serve_and_a_taken_port_is_named(server):
    done = sokoscope("--no-browser", "--port", str(server.port))
    assert done.returncode == 2
    assert (
        done.stderr == f"Error: port {server.port} is already in use; choose another with --port\n"
    )


def test_the_next_free_port_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with listen("127.0.0.1", range(port, port + 50)) as listener:
            assert listener.getsockname()[1] > port


def test_a_file_without_levels_is_refused_at_the_start(tmp_path):
    (path := tmp_path / "notes.txt").write_text("nothing")
    done = sokoscope("serve", "--no-browser", "--port", "0", str(path))
    assert done.returncode == 2
    assert done.stderr.startswith(f"Error: {path}: ")


def test_it_listens_on_loopback_and_ctrl_c_stops_it_quietly(start_server):
    server = start_server(stderr=subprocess.PIPE)
    process = psutil.Process(server.process.pid)
    assert {each.laddr.ip for each in process.net_connections()} == {"127.0.0.1"}
    for each in [*server.workers(), process]:  # as a terminal does
        each.send_signal(signal.SIGINT)
    assert server.process.communicate(timeout=30)[1] == ""
    assert server.process.returncode == 0


def test_a_closed_pipe_is_no_error_to_report(tmp_path):
    (path := tmp_path / "level.xsb").write_text(TWO_PUSHES)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([SOKOSCOPE, "list", path], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


@pytest.mark.parametrize("debug", ["", "1"])
def test_a_fault_shows_a_traceback_only_on_request(monkeypatch, capsys, debug):
    monkeypatch.setitem(cli.COMMANDS, "broken", "no_such_module:command")
    monkeypatch.setattr(sys, "argv", ["sokoscope", "broken"])
    monkeypatch.setenv("SOKOSCOPE_DEBUG", debug)
    if debug:
        with pytest.raises(ModuleNotFoundError):
            cli.main()
    else:
        assert cli.main() == 70
        assert "no_such_module" in capsys.readouterr().err
