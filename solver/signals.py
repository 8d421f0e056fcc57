"""The signals that ask a command to stop, handled so that its work is saved first."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

# A closed terminal, kill, Ctrl-\, Ctrl-Break on Windows, and a batch system's notices.
_NAMES = ("SIGHUP", "SIGTERM", "SIGQUIT", "SIGBREAK", "SIGXCPU", "SIGUSR1", "SIGUSR2")
_STOPS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


@contextmanager
def stops_interrupt() -> Iterator[None]:
    """Let each act as Ctrl-C does, but once: a closing terminal may hang up twice."""
    stopping = False
    terminals = list(filter(os.isatty, (1, 2)))

    def interrupt(_number: int, _frame: object) -> None:
        nonlocal stopping
        for descriptor in terminals:
            if not os.isatty(descriptor):  # it has hung up, and printing to it would fail
                with Path(os.devnull).open("wb") as nowhere:
                    os.dup2(nowhere.fileno(), descriptor)
        if not stopping:
            stopping = True
            raise KeyboardInterrupt

    with _handled(_STOPS, interrupt):
        yield


@contextmanager
def stops_deferred() -> Iterator[None]:
    """Hold them, and Ctrl-C, until the block ends."""
    held: list[int] = []
    try:
        with _handled([signal.SIGINT, *_STOPS], lambda number, _frame: held.append(number)):
            yield
    finally:
        if held:
            signal.raise_signal(held[0])


@contextmanager
def stops_ignored() -> Iterator[None]:
    """Processes started meanwhile inherit this, so that only their parent answers a signal.

    SIGTERM is spared, since the parent ends them with it.
    """
    with _handled({signal.SIGINT, *_STOPS} - {signal.SIGTERM}, signal.SIG_IGN):
        yield


@contextmanager
def _handled(
    numbers: Iterable[int], handler: Callable[[int, object], None] | signal.Handlers
) -> Iterator[None]:
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            for number in numbers:
                if signal.getsignal(number) not in (signal.SIG_IGN, None):  # as nohup leaves it
                    restore.callback(signal.signal, number, signal.signal(number, handler))
        yield
