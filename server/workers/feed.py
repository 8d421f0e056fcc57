"""A run's frames on their way to one viewer. The latest frame wins."""

from collections.abc import Callable
from typing import Generic, TypeVar

WINDOW = 4
"""Frames that may be unacknowledged: enough for 30 a second over a slow network."""

Acknowledge = Callable[..., None]
_Frame = TypeVar("_Frame")


class Feed(Generic[_Frame]):
    """Holds at most one frame, however slow the viewer. It sends none until `start`."""

    def __init__(self, send: Callable[[_Frame, Acknowledge], None]) -> None:
        self._send = send
        self._credit = 0
        self._waiting: _Frame | None = None

    def start(self) -> None:
        self._credit = WINDOW
        self._flush()

    def offer(self, frame: _Frame) -> None:
        self._waiting = frame
        self._flush()

    def _acknowledged(self, *_: object) -> None:
        self._credit += 1
        self._flush()

    def _flush(self) -> None:
        if self._credit and self._waiting is not None:
            frame, self._waiting = self._waiting, None
            self._credit -= 1
            self._send(frame, self._acknowledged)
