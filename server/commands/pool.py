"""The worker processes behind `--jobs`."""

import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from sokoscope.solver.errors import SokoscopeError
from sokoscope.solver.plugins.plugin import INSTALLED, Plugin, install
from sokoscope.solver.plugins.process import release
from sokoscope.solver.processes import end_with_parent
from sokoscope.solver.search.search import Search
from sokoscope.solver.search.solving import SLICE_SECONDS, Watch
from sokoscope.solver.signals import stops_ignored

T = TypeVar("T")


def in_processes(
    work: Sequence[Callable[[Watch], T]], jobs: int, tick: Callable[[], None]
) -> Iterator[tuple[int, T]]:
    """Yield (index, value) as each piece of work ends. Closing the iterator ends the workers."""
    release()  # each worker loads a plugin for itself
    context = multiprocessing.get_context("spawn")
    with stops_ignored():  # this starts the resource tracker's process
        pool = ProcessPoolExecutor(min(jobs, len(work)), context, _start, ([*INSTALLED.values()],))
    try:
        with stops_ignored():
            futures = [pool.submit(piece, _unwatched) for piece in work[:jobs]]
        futures += [pool.submit(piece, _unwatched) for piece in work[jobs:]]
        for index, future in as_finished(futures, tick):
            yield index, future.result()
    except BrokenProcessPool:
        raise SokoscopeError(
            "a worker process died, perhaps for lack of memory; lower --jobs or --memory-limit",
            code="worker_died",
        ) from None
    finally:
        for worker in multiprocessing.active_children():
            worker.terminate()
        pool.shutdown()


def as_finished(futures: Sequence[Any], tick: Callable[[], None]) -> Iterator[tuple[int, Any]]:
    """(index, future) as each ends, be it Python's or Dask's. `tick` is called while waiting."""
    done: SimpleQueue[Any] = SimpleQueue()
    pending = {future: index for index, future in enumerate(futures)}
    for future in futures:
        future.add_done_callback(done.put)
    while pending:
        try:
            future = done.get(timeout=SLICE_SECONDS)
        except Empty:
            tick()
        else:
            yield pending.pop(future), future


def _start(plugins: list[Plugin]) -> None:
    install(plugins)
    end_with_parent()


def _unwatched(_: Search | None) -> None:
    """Workers draw no progress; their parent counts the finished tasks."""
