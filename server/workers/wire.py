"""What the server and a worker say to each other, over a pair of sockets."""

import socket
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct

from sokoscope.server.protocol import Command
from sokoscope.server.refusals import Refusal
from sokoscope.solver.search.inspect.opening import TraceKey

_HEADER_BYTES = 4
_CHUNK_BYTES = 2**18


class _Message(Struct, frozen=True, tag=True):
    pass


class Direct(_Message, frozen=True):
    """Give a client's command to a run."""

    key: int
    """The run's number in the whole server."""
    command: Command


class Evict(_Message, frozen=True):
    """Free a run's memory. Its next command restores it by replay."""

    key: int


class Call(_Message, frozen=True):
    """Run a job."""

    function: str
    """`module:name`, from a table of the server's and never from a client."""
    body: bytes


class Cancel(_Message, frozen=True):
    """Drop the work that the same ticket asked for."""


class Read(_Message, frozen=True):
    """Read the next piece of a trace. The reply is the bytes of memory that it now takes."""

    trace: TraceKey
    megabytes: float
    piece: bytes
    piped: bool
    """Then a fault ends the trace where it is, instead of refusing all of it."""
    end: Literal["whole", "cut"] | None = None


class Forget(_Message, frozen=True):
    trace: TraceKey


Order = Direct | Evict | Call | Cancel | Read | Forget


class Request(Struct, frozen=True):
    ticket: int
    order: Order


class Reply(_Message, frozen=True):
    ticket: int
    json: bytes = b"null"
    refusal: Refusal | None = None
    status: int = 400
    """The HTTP status of the refusal."""


class Progress(_Message, frozen=True):
    """Something that a job yielded on the way to its reply."""

    ticket: int
    json: bytes


class Published(_Message, frozen=True):
    """A frame, and the little that the server needs to know about it."""

    key: int
    json: bytes
    memory: int
    busy: bool


class Broken(_Message, frozen=True):
    """A run met a fault, and the worker has dropped it."""

    key: int
    refusal: Refusal


Report = Reply | Progress | Published | Broken

_T = TypeVar("_T")


class Channel(Generic[_T]):
    """Whole messages over a socket, which blocks either its process or its greenlet."""

    def __init__(self, connection: socket.socket, incoming: Any) -> None:
        self.connection = connection
        self._decoder: msgspec.msgpack.Decoder[_T] = msgspec.msgpack.Decoder(incoming)
        self._unread = bytearray()

    def receive(self) -> list[_T]:
        """Wait for some bytes, and return the messages that they complete."""
        chunk = self.connection.recv(_CHUNK_BYTES)
        if not chunk:
            raise ConnectionResetError
        self._unread += chunk
        messages = []
        while len(self._unread) >= (end := self._end_of_first()):
            messages.append(self._decoder.decode(self._unread[_HEADER_BYTES:end]))
            del self._unread[:end]
        return messages

    def _end_of_first(self) -> int:
        return _HEADER_BYTES + int.from_bytes(self._unread[:_HEADER_BYTES])


def pack(message: Request | Report) -> bytes:
    body = msgspec.msgpack.encode(message)
    return len(body).to_bytes(_HEADER_BYTES) + body
