"""The bytes of traces, in temporary files that have no name and so end with the process."""

import hashlib
import secrets
import tempfile
from collections.abc import Iterable, Iterator
from time import monotonic

import gevent
from gevent.event import Event

from sokoscope.server.caps import Caps
from sokoscope.server.refusals import RefusedError

PIECE_BYTES = 2**18
MAX_TRACES = 1000
"""Each keeps a file open."""
_ID_BYTES = 16
_TURN_BYTES = 2**21


class StoredTrace:
    def __init__(self, *, piped: bool = False) -> None:
        self.piped = piped
        self.id = secrets.token_hex(_ID_BYTES)
        self.size = 0
        self.growing = True
        self.cut = False
        """Whether it ended at the limit."""
        self.holders = 0
        """While there are any, it is not dropped to make room."""
        self.last_used = monotonic()
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._changed = Event()

    def append(self, piece: bytes) -> None:
        self._file.seek(self.size)
        self._file.write(piece)
        self._file.flush()
        self.size += len(piece)
        self._announce()

    def end(self, *, cut: bool = False) -> None:
        self.growing, self.cut = False, cut
        self._announce()

    def read(self, start: int, length: int) -> bytes:
        self._file.seek(start)
        return self._file.read(length)

    def pieces(self) -> Iterator[bytes]:
        """From the start to the end, for which it waits."""
        done = 0
        while done < self.size or self.growing:
            if piece := self.read(done, PIECE_BYTES):
                done += len(piece)
                yield piece
            else:
                self._changed.wait()

    def release(self) -> None:
        self.holders -= 1

    def close(self) -> None:
        self._file.close()

    def _announce(self) -> None:
        self._changed.set()
        self._changed = Event()


class TraceStore:
    """A trace is known by a hash of its content, so only someone who has it or was given its link
    can name it, and uploading it again brings the link back to life."""

    def __init__(self) -> None:
        self._by_id: dict[str, StoredTrace] = {}
        self._arriving: set[StoredTrace] = set()

    def get(self, trace_id: str) -> StoredTrace:
        if trace_id not in self._by_id:
            raise RefusedError("The server does not have this trace.", 404, code="trace_missing")
        self._by_id[trace_id].last_used = monotonic()
        return self._by_id[trace_id]

    def add(self, pieces: Iterable[bytes], caps: Caps) -> StoredTrace:
        stored, digest = StoredTrace(), hashlib.sha256()
        self._arriving.add(stored)
        try:
            for piece in pieces:
                self._make_room(caps.stored_trace_bytes - len(piece))
                stored.append(piece)
                digest.update(piece)
                if stored.size % _TURN_BYTES < len(piece):  # a fast sender never makes it wait
                    gevent.sleep(0.001)  # 0 would not look at the sockets
        except BaseException:
            stored.close()
            raise
        finally:
            self._arriving.remove(stored)
        stored.end()
        stored.id = digest.digest()[:_ID_BYTES].hex()
        if self._by_id.setdefault(stored.id, stored) is not stored:
            stored.close()
        return self.get(stored.id)

    def add_piped(self) -> StoredTrace:
        """Its content is not known yet, so its id is random."""
        stored = StoredTrace(piped=True)
        self._by_id[stored.id] = stored
        return stored

    def _make_room(self, room: int) -> None:
        """The longest unused go first. A page that needs one again uploads it again."""
        while True:
            held = [*self._by_id.values(), *self._arriving]
            if sum(stored.size for stored in held) <= room and len(held) <= MAX_TRACES:
                return
            idle = [stored for stored in self._by_id.values() if not stored.holders]
            if not idle:
                raise RefusedError(
                    "The server has no room for another trace. Try again in a moment.",
                    503,
                    code="no_room_for_trace",
                )
            self._by_id.pop(min(idle, key=lambda stored: stored.last_used).id).close()
