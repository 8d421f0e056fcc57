"""The start and end of a worker process."""

import multiprocessing
import os
import pkgutil
import signal
import socket
import threading
from contextlib import suppress

from sokoscope.solver.plugins.plugin import Plugin, install


def main(connection: socket.socket, plugins: list[Plugin]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    threading.Thread(target=_exit_with_server, daemon=True).start()
    install(plugins)
    with connection:  # a busy server hands down a descriptor too high for select()
        connection = connection.dup()
    connection.setblocking(True)
    # By name, so that the server, which imports this module, does not load the engine.
    scheduler = pkgutil.resolve_name("sokoscope.server.workers.worker.scheduler:Scheduler")
    with suppress(ConnectionError):
        scheduler(connection).serve()
    os._exit(0)


def _exit_with_server() -> None:
    """The socket tells too, but a long job does not look at it."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
