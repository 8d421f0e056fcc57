"""One search that a client steers.

Its position is its step, plus one once it has ended: finding the goal expands nothing, yet it is
a moment that can be stepped to and back from.
"""

import math
from dataclasses import fields, replace
from itertools import count
from time import perf_counter
from typing import Literal

import msgspec

from sokoscope.server.protocol import (
    Advance,
    Ask,
    Control,
    Frame,
    Jump,
    Open,
    Pause,
    Play,
    RunState,
    Seek,
)
from sokoscope.server.wire import Published
from sokoscope.server.worker.pace import BLUR_FRAME_SECONDS, BLUR_SPEED, Pace, Speedometer
from sokoscope.solver.errors import SettingsError
from sokoscope.solver.level import Level
from sokoscope.solver.microscope.watched import WatchedSearch
from sokoscope.solver.settings import Settings

_FRAME_SHARE = 0.03
"""The most of a hurrying run's time that making frames may take."""
_LONGEST_SEEK = 2**53 - 2
# Roughly what watching records, which the search's own count of its memory leaves out.
_RECORD_BYTES_A_NODE = 40
_MOST_RECORD_BYTES = 20 * 2**20


class Run:
    def __init__(self, key: int, request: Open) -> None:
        self.key = key
        self.latest_asks: dict[str, Ask] = {}
        self.set_aside = False
        """Whether it was evicted at work, and has had no command since."""
        self._request = request
        self._search: WatchedSearch | None = _start(request)
        self._sequence = count(1)
        # What it is to do, in this order. With all three None, it is paused.
        self._target: int | None = min(request.step, _LONGEST_SEEK)
        self._landmark: Literal["next-f", "next-pruning", "end"] | None = None
        self._pace: Pace | None = None
        self._speedometer = Speedometer(0)
        self._frame_wanted = False
        self._next_frame = perf_counter() + BLUR_FRAME_SECONDS

    @property
    def search(self) -> WatchedSearch:
        return self._search or self.restore()

    @property
    def replaying(self) -> bool:
        """Whether the search is yet to reach the step that the client asked for."""
        return self._target is not None

    @property
    def due(self) -> float:
        """When it next wants a slice."""
        if self._search is None:
            return math.inf
        if self._seeking or self._frame_wanted or self._search.midway:
            return 0
        return self._pace.due if self._pace else math.inf

    def evict(self) -> Published | None:
        """Let the search go. If that stops it, a last frame says where."""
        if self._search is None:
            return None
        self.set_aside = self._busy
        self._target = self._landmark = self._pace = None
        frame = self._publish() if self.set_aside else None
        self._target, self._search = self._position, None
        return frame

    def restore(self) -> WatchedSearch:
        if self._search is None:
            self._search = _start(self._request)
            self._set_off()
        return self._search

    def control(self, command: Control) -> None:
        if self._search is None and isinstance(command, Pause):
            return
        self.set_aside = False
        self.restore()
        if not self._busy:
            self._set_off()
        match command:
            case Play(speed=speed):
                self._play_at(math.inf if speed == "max" else speed)
            case Pause():
                self._pause()
            case Advance(delta=delta):
                self._aim(self._destination + delta)
            case Seek(step=step):
                self._aim(step)
            case Jump(to=landmark):
                self._landmark, self._pace = landmark, None

    def work(self, seconds: float) -> Published | None:
        """Use one slice, and return a frame if one is due."""
        hurrying = self._seeking or (self._pace is not None and self._pace.speed > BLUR_SPEED)
        if self._target is not None:
            self._seek(self._target, seconds)
            self._frame_wanted |= self._target is None
        elif self._landmark:
            self._jump(self._landmark, seconds)
        elif self.search.midway:  # even when paused, so that a step always comes to look the same
            self.search.run(0, seconds=seconds)
        elif self._pace:
            self._play(self._pace, seconds)
        if self.search.midway and not self._frame_wanted:
            return None
        if self._ended and self._target is None:
            self._landmark = self._pace = None
        if hurrying and self._busy and not self._frame_wanted and perf_counter() < self._next_frame:
            return None
        return self._publish()

    @property
    def _ended(self) -> bool:
        return self.search.status != "searching"

    @property
    def _seeking(self) -> bool:
        return self._target is not None or self._landmark is not None

    @property
    def _busy(self) -> bool:
        return self._seeking or self._pace is not None

    @property
    def _position(self) -> int:
        return self.search.step + self._ended

    @property
    def _destination(self) -> int:
        return self._position if self._target is None else self._target

    def _set_off(self) -> None:
        """A seek that ends soon shows only its end."""
        self._speedometer = Speedometer(self.search.step)
        self._next_frame = perf_counter() + BLUR_FRAME_SECONDS

    def _aim(self, position: int) -> None:
        self._target = min(max(position, 0), _LONGEST_SEEK)
        self._landmark = self._pace = None

    def _play_at(self, speed: float) -> None:
        self._landmark = None
        if self._pace:
            self._pace.change(speed)
        else:
            self._pace = Pace(speed)
            self._frame_wanted = True

    def _pause(self) -> None:
        if self._target is not None:  # a step that was asked for just before is not lost
            self._seek(self._target, BLUR_FRAME_SECONDS / 10)
        self._target = self._landmark = self._pace = None
        self._frame_wanted = True

    def _seek(self, target: int, seconds: float) -> None:
        search = self.search
        if target < self._position:
            search.rewind()
            self._speedometer = Speedometer(0)
        if not self._ended and (target > search.step or search.midway):
            search.run(target - search.step, seconds=seconds)
        if (search.step >= target and not search.midway) or self._ended:
            self._target = None

    def _jump(self, landmark: Literal["next-f", "next-pruning", "end"], seconds: float) -> None:
        if landmark == "end":
            self.search.run(seconds=seconds)
        elif self.search.run_until(landmark, seconds=seconds):
            self._landmark = None

    def _play(self, pace: Pace, seconds: float) -> None:
        before, owed = self.search.step, pace.owed()
        if owed != 0:
            self.search.run(owed, seconds=seconds)
            pace.record(self.search.step - before, owed)

    def _publish(self) -> Published:
        search, began = self.search, perf_counter()
        result = search.result()
        frame = Frame(
            run=self._request.run,
            sequence=next(self._sequence),
            state=self._state(),
            seeking=self._seeking,
            resume_at=self._destination,
            snapshot=search.snapshot(),
            routes=search.routes(),
            history=search.history(),
            rate=self._rate(),
            seconds=search.seconds,
            memory=search.memory,
            result=result.as_dict() if result else None,
        )
        json = msgspec.json.encode(frame)
        self._frame_wanted = False
        self._next_frame = began + max(BLUR_FRAME_SECONDS, (perf_counter() - began) / _FRAME_SHARE)
        record = min(frame.snapshot.counters.generated * _RECORD_BYTES_A_NODE, _MOST_RECORD_BYTES)
        return Published(self.key, json, search.memory + record, self._busy)

    def _state(self) -> RunState:
        if self.search.status != "searching":
            return self.search.status
        if self._busy:
            return "running"
        return "paused" if self.search.step else "ready"

    def _rate(self) -> float:
        if not self._busy:
            return 0
        rate = self._speedometer.read(self.search.step)
        return min(rate, self._pace.speed) if self._pace and not self._seeking else rate


def _start(request: Open) -> WatchedSearch:
    if unknown := request.settings.keys() - {field.name for field in fields(Settings)}:
        raise SettingsError(f"unknown setting {min(unknown)!r}")
    try:  # not strictly, so that a link's numbers may come as text
        settings = msgspec.convert(request.settings, Settings, strict=False)
    except msgspec.ValidationError as error:
        raise SettingsError(str(error)) from None
    # msgspec sets, and so later encodes, only the fields that were given; a copy has them all.
    return WatchedSearch(Level(tuple(request.level.split("\n"))), replace(settings))
