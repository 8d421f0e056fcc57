"""The trace that `serve --trace` is given: a file, or a pipe that a program is still writing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import gevent

from sokoscope.server.caps import Caps, trace_too_large
from sokoscope.server.traces.store import PIECE_BYTES, StoredTrace, TraceStore
from sokoscope.solver.errors import FileError

OWN = Caps()
"""Whoever started the server is at its machine."""
_GATHER_SECONDS = 0.02
"""A program that flushes each line must not cost a message a line."""


class Pipe(NamedTuple):
    name: str
    read: Callable[[int], bytes]
    """Up to so many bytes, or none at the end. It blocks, so it is called in a thread."""
    ended: Callable[[int | None], None]
    """Told the limit in bytes, if that was what ended it."""


class PipedTrace:
    def __init__(self, store: TraceStore, pipe: Pipe) -> None:
        self.name = pipe.name
        self._stored = store.add_piped()
        self._stored.holders += 1
        gevent.spawn(self._fill, pipe)

    def current(self) -> StoredTrace:
        return self._stored

    def _fill(self, pipe: Pipe) -> None:
        stored, threads = self._stored, gevent.get_hub().threadpool
        try:
            while piece := threads.apply(pipe.read, (PIECE_BYTES,)):
                room = OWN.trace_bytes - stored.size
                stored.append(piece[:room])
                if len(piece) > room:
                    break
                if len(piece) < PIECE_BYTES // 64:
                    gevent.sleep(_GATHER_SECONDS)
        finally:
            stored.end(cut=stored.size >= OWN.trace_bytes)
        pipe.ended(stored.size if stored.cut else None)


class TraceFile:
    """It is read again if it has changed, so running the program again needs no restart."""

    def __init__(self, store: TraceStore, path: Path) -> None:
        self.name = path.name
        self._store = store
        self._path = path
        self._version: tuple[int, int] | None = None
        self._stored: StoredTrace | None = None
        self.current()

    def current(self) -> StoredTrace:
        try:
            status = self._path.stat()
            version = status.st_mtime_ns, status.st_size
            if self._stored is None or version != self._version:
                self._stored, self._version = self._read(status.st_size), version
        except OSError as error:
            raise FileError(
                "cannot read the trace {file}: {cause}",
                code="cannot_read_trace",
                file=self.name,
                cause=error.strerror,
            ) from None
        return self._stored

    def _read(self, size: int) -> StoredTrace:
        if size > OWN.trace_bytes:
            raise trace_too_large(OWN)
        with self._path.open("rb") as file:
            stored = self._store.add(iter(partial(file.read, PIECE_BYTES), b""), OWN)
        stored.holders += 1
        if self._stored:
            self._stored.release()
        return stored


Served = PipedTrace | TraceFile


def serve_trace(store: TraceStore, given: Path | Pipe) -> Served:
    return PipedTrace(store, given) if isinstance(given, Pipe) else TraceFile(store, given)
