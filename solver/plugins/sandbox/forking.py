"""Gives each search a copy of the process as it was after loading, for Linux only.

So a model is loaded once, and yet no search sees what another left in the file's globals.
"""

import os
import random
import signal
import socket
import time
from contextlib import suppress
from pathlib import Path

_LOOKS = 50


def is_safe() -> bool:
    """A copy would lack this process's threads, and would share its children."""
    with suppress(ChildProcessError):
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        return False
    # Some libraries, such as NumPy's OpenBLAS, end their threads at a fork and start them later.
    if not (probe := os.fork()):
        os._exit(0)
    os.waitpid(probe, 0)
    for _ in range(_LOOKS):  # a thread that has ended is listed for a moment more
        if len(list(Path("/proc/self/task").iterdir())) == 1:
            return True
        time.sleep(0.01)
    return False


def copies(door: socket.socket) -> socket.socket:
    """Forks for each socket that comes through the door. Only the copy returns, with its socket."""
    door.setblocking(True)
    chance = random.getstate()  # which Python seeds anew in a copy
    handler = signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # copies need no waiting for
    while sent := socket.recv_fds(door, 1, 1)[1]:
        copy = socket.socket(fileno=sent[0])
        if not os.fork():
            door.close()
            signal.signal(signal.SIGCHLD, handler)
            random.setstate(chance)
            _reopen_files()
            copy.setblocking(True)
            return copy
        copy.close()
    os._exit(0)


def _reopen_files() -> None:
    """Or one search's reading would move the next one's place in a file."""
    import fcntl  # not on Windows

    for link in list(Path("/proc/self/fd").iterdir()):
        number = int(link.name)
        with suppress(OSError):
            if link.is_file() and fcntl.fcntl(number, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
                own = os.open(link, os.O_RDONLY)
                os.lseek(own, os.lseek(number, 0, os.SEEK_CUR), os.SEEK_SET)
                os.dup2(own, number)
                os.close(own)
