"""What names a search, and the one way from that name to its timeline."""

import math
from contextlib import suppress
from dataclasses import fields, replace
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from sokoscope.solver.errors import SettingsError
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.limits import MAX_SIDE
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.inspect.timeline import Timeline
from sokoscope.solver.search.inspect.watched import WatchedSearch
from sokoscope.solver.search.registry import PluginAlgorithm
from sokoscope.solver.search.settings import Settings

_ROOMY = Meta(max_length=4 * MAX_SIDE**2)  # so that Level has the words for most that is too large
_IN_RANGE = Meta(ge=0, le=2**53 - 1)
_Word = Annotated[str, Meta(max_length=200)]
_Value = _Word | Annotated[int, _IN_RANGE] | Annotated[float, _IN_RANGE]


class TraceName(Struct, frozen=True, forbid_unknown_fields=True):
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    file: _Word
    """What to call it."""

    @classmethod
    def of(cls, trace_id: str, file: str) -> "TraceName":
        return cls(trace_id, file.encode(errors="replace").decode()[:100])


class TraceKey(Struct, frozen=True):
    """A trace as it reads on one level."""

    id: str
    rows: tuple[str, ...]


class SearchName(Struct, frozen=True, forbid_unknown_fields=True):
    """The same name always gives the same steps. It is checked only when it is opened."""

    rows: Annotated[tuple[Annotated[str, _ROOMY], ...], _ROOMY]
    settings: Annotated[dict[_Word, _Value], Meta(max_length=50)] = {}
    trace: TraceName | None = None
    """A recorded search of the level, to which the settings do not apply."""

    @property
    def trace_key(self) -> TraceKey:
        assert self.trace
        return TraceKey(self.trace.id, self.rows)

    @classmethod
    def of(cls, level: Level, settings: Settings) -> "SearchName":
        return cls(level.rows, settings.as_dict())

    def capped(self, **limits: float) -> "SearchName":
        """With each of these limits in place of any that is higher."""
        settings = dict(self.settings)
        for name, most in limits.items():
            with suppress(ValueError):  # opening it says what is wrong
                if (float(settings.get(name, getattr(Settings, name))) or math.inf) > most:
                    settings[name] = most
        return msgspec.structs.replace(self, settings=settings)

    def checked_settings(self) -> Settings:
        if unknown := self.settings.keys() - {field.name for field in fields(Settings)}:
            raise SettingsError(
                "unknown setting {name!r}", code="unknown_setting", name=min(unknown)
            )
        try:  # not strictly, so that a link's numbers may come as text
            settings = msgspec.convert(self.settings, Settings, strict=False)
        except msgspec.ValidationError as error:
            raise SettingsError("{cause}", code="wrong_setting", cause=error) from None
        # msgspec sets, and so later encodes, only the fields that were given; a copy has them all.
        return replace(settings)


def open_timeline(name: SearchName) -> Timeline:
    """At step 0. A bad name raises LevelError or SettingsError. Whoever holds a trace opens it."""
    assert name.trace is None
    level, settings = Level(name.rows), name.checked_settings()
    if isinstance(algorithm := ALGORITHMS[settings.algorithm], PluginAlgorithm):
        timeline: Timeline = algorithm.timeline(level, settings)
        return timeline
    return WatchedSearch(level, settings)
