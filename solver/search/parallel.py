"""More cores on one level: each further process runs `fast` with tie-breaks of its own.

Run as a module, this is one such process.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from queue import SimpleQueue

from sokoscope.solver.model.level import Level
from sokoscope.solver.processes import end_with_parent
from sokoscope.solver.search.search import Search
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.strong.member import Pushes
from sokoscope.solver.search.strong.portfolio import Portfolio


class _PortfolioSearch(Search):
    @property
    def portfolio(self) -> Portfolio | None:
        """None for a textbook algorithm, or for a start that needs no search."""
        return self._driver if isinstance(self._driver, Portfolio) else None


def search_with_assistants(
    level: Level, settings: Settings, watch: Callable[[Search], None], seconds: float
) -> Search:
    """Run a strong search to its end, helped if it outlasts `seconds`. Others are not run."""
    search = _PortfolioSearch(level, settings)
    if (portfolio := search.portfolio) and search.run(seconds=seconds) == "searching":
        with assistants(level, search.settings) as solutions:
            while search.run(seconds=seconds / 4) == "searching":
                watch(search)
                while not solutions.empty():
                    portfolio.bounds.take(solutions.get())
    return search


@contextmanager
def assistants(level: Level, settings: Settings) -> Iterator[SimpleQueue[Pushes]]:
    """A queue of the solutions that `threads - 1` processes find. They end with the block."""
    solutions: SimpleQueue[Pushes] = SimpleQueue()
    settings = replace(settings, algorithm="fess" if settings.algorithm == "fess" else "fast")
    with ExitStack() as processes:
        for seed in range(1, settings.threads):
            command = [sys.executable, "-P", "-m", __name__]
            pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
            process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere)
            processes.enter_context(process)
            processes.callback(process.kill)
            request = (level.rows, settings, seed)
            threading.Thread(target=_ask, args=(process, request, solutions), daemon=True).start()
        yield solutions


def _ask(process: subprocess.Popen[bytes], request: object, solutions: SimpleQueue[Pushes]) -> None:
    assert process.stdin
    assert process.stdout
    with suppress(EOFError, OSError, ValueError, pickle.PickleError):  # it gave up, or was ended
        pickle.dump(request, process.stdin)
        process.stdin.flush()
        solutions.put(pickle.load(process.stdout))


def _assist() -> None:
    rows, settings, seed = pickle.load(sys.stdin.buffer)
    end_with_parent(lambda: os.read(sys.stdin.fileno(), 1))
    search = _PortfolioSearch(Level(rows), settings)
    if portfolio := search.portfolio:
        portfolio.bounds.tables.seed = seed
        if search.run() == "solved":
            pickle.dump(portfolio.bounds.best, sys.stdout.buffer)
            sys.stdout.flush()
    os._exit(0)


if __name__ == "__main__":
    _assist()
