"""The start and end of a worker process."""

import os
import pkgutil
import socket
from contextlib import suppress

from sokoscope.solver.plugins.plugin import Plugin, install
from sokoscope.solver.plugins.process import release_when_idle
from sokoscope.solver.processes import end_with_parent


def main(connection: socket.socket, plugins: list[Plugin]) -> None:
    end_with_parent()  # the socket tells too, but a long job does not look at it
    install(plugins)
    if plugins:
        release_when_idle()
    with connection:  # a busy server hands down a descriptor too high for select()
        connection = connection.dup()
    connection.setblocking(True)
    # By name, so that the server, which imports this module, does not load the engine.
    scheduler = pkgutil.resolve_name("sokoscope.server.workers.worker.scheduler:Scheduler")
    with suppress(ConnectionError):
        scheduler(connection).serve()
    os._exit(0)
