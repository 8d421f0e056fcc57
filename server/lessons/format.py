"""What a lesson file holds."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from sokoscope.solver.errors import SokoscopeError
from sokoscope.solver.formats import read
from sokoscope.solver.level import Level
from sokoscope.solver.settings import Settings
from sokoscope.solver.text import safe

VERSION = 1
MAX_BYTES = 100_000

Title = Annotated[str, Meta(min_length=1, max_length=80)]
Text = Annotated[str, Meta(min_length=1, max_length=1000)]
Count = Annotated[int, Meta(ge=0)]
Speed = Annotated[float, Meta(gt=0, le=1_000_000)] | Literal["max"]
Panel = Literal["successors", "frontier", "growth", "tree", "layers", "method"]
Part = Literal["region", "dead", "pruning", "estimate", "successors", "narration", "scores", "side"]


class LessonError(SokoscopeError):
    """A fault in a lesson file."""


class Run(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A moment of a search. It has the lesson's level and settings unless it says otherwise."""

    level: str = ""
    settings: dict[str, Any] = {}
    at: Count | str = "end"


class Step(Run, frozen=True, kw_only=True):
    title: Title
    text: Text
    at: Count | str = "start"
    play: Speed | None = None
    panel: Panel | None = None
    hide: list[Part] | None = None
    highlight: list[tuple[int, int]] | Literal["boxes", "goals", "region", "dead"] = []
    show: Literal["pulls", "successor", "solution"] | None = None
    ask: Literal["next", "dead"] | None = None
    check: list[str] = []


class _File(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    format: int
    title: Title
    summary: str = ""
    level: str = ""
    settings: dict[str, Any] = {}
    hide: list[Part] = []
    runs: dict[str, Any] = {}
    step: Annotated[list[Any], Meta(min_length=1, max_length=60)]


class Lesson(Struct, frozen=True):
    """Its runs and steps have been given all that they inherit."""

    title: str
    summary: str
    runs: dict[str, Run]
    steps: list[Step]


@contextmanager
def blame(place: str) -> Iterator[None]:
    """Put the place in front of any fault found inside."""
    try:
        yield
    except (SokoscopeError, msgspec.ValidationError, tomllib.TOMLDecodeError) as error:
        cause = str(error).replace("Object contains unknown field", "unknown key")
        cause = cause.replace("Object missing required field", "missing key").replace("`$.", "`")
        raise LessonError(safe(f"{place}: {cause}")) from None


def parse(data: bytes) -> Lesson:
    file = msgspec.convert(_table(data), _File)
    usual = {"level": file.level, "settings": file.settings}
    runs, steps = {}, []
    for name, table in file.runs.items():
        with blame(f"run {name}"):
            if name == "end" or not name.isidentifier():
                raise LessonError("a run's name is one word, and not `end`")
            runs[name] = _inherit(table, usual, Run)
    for number, table in enumerate(file.step, 1):
        with blame(f"step {number}"):
            steps.append(_inherit(table, usual | {"hide": file.hide}, Step))
    return Lesson(file.title, file.summary, runs, steps)


def level_of(run: Run) -> Level:
    if "#" in run.level:
        level = read(run.level)[0]
    elif run.level in _bundled():
        level = _bundled()[run.level]
    elif run.level:
        raise LessonError(f"no bundled level has the title {run.level!r}")
    else:
        raise LessonError("missing key `level`")
    if level.error:
        raise level.error
    return level


def settings_of(run: Run) -> Settings:
    given = {name.replace("-", "_"): value for name, value in run.settings.items()}
    known = [field.name for field in fields(Settings) if field.name != "time_limit"]
    if "time_limit" in given:
        raise LessonError("a time limit gives other figures on other machines; use node_limit")
    for name in given.keys() - known:
        raise LessonError(f"unknown setting {name!r}; choose from {', '.join(known)}")
    return msgspec.convert({"algorithm": "astar"} | given, Settings)


def _table(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise LessonError(f"the file is larger than {MAX_BYTES:,} bytes")
    try:
        table = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise LessonError("the file is not UTF-8 text") from None
    except RecursionError:
        raise LessonError("its brackets are nested too deep") from None
    if table.get("format") != VERSION:
        raise LessonError(f"this Sokoscope reads lessons that begin with `format = {VERSION}`")
    return table


def _inherit(table: Any, usual: dict[str, Any], kind: type[Run]) -> Any:
    if not isinstance(table, dict) or not isinstance(own := table.get("settings", {}), dict):
        raise LessonError("expected a table of keys and values")
    run = msgspec.convert(usual | table | {"settings": usual["settings"] | own}, kind)
    level_of(run)
    settings_of(run)
    return run


@cache
def _bundled() -> dict[str, Level]:
    ladder = read((files("sokoscope.levels") / "ladder.sok").read_bytes())
    return {level.title: level for level in ladder}
