"""Why a request cannot be met, as the page is told."""

from typing import Any

from msgspec import Struct

from sokoscope.solver.errors import LevelError, SokoscopeError
from sokoscope.solver.message import Message
from sokoscope.solver.plugins.process import PluginError


class Refusal(Struct, frozen=True, omit_defaults=True):
    message: str
    code: str = ""
    values: dict[str, Any] = {}
    row: int | None = None
    column: int | None = None
    plugin: bool = False
    """Whether a plugin is at fault."""


class RefusedError(SokoscopeError):
    """A request that cannot be met, with the HTTP status that says why."""

    def __init__(
        self, why: str | Refusal, status: int = 400, *, code: str = "", **values: object
    ) -> None:
        self.refusal = why if isinstance(why, Refusal) else refusal(why, code=code, **values)
        super().__init__(Message.of(self.refusal.message, self.refusal.code, self.refusal.values))
        self.status = status


def refusal(text: str, /, *, code: str = "", **values: object) -> Refusal:
    """It takes what a Message takes."""
    return Refusal(**Message(text, code=code, **values).as_dict())


def describe(error: SokoscopeError) -> Refusal:
    if isinstance(error, RefusedError):
        return error.refusal
    if isinstance(error, LevelError) and error.has_place:
        return Refusal(**error.message.as_dict(), row=error.row, column=error.column)
    return Refusal(**error.message.as_dict(), plugin=isinstance(error, PluginError))
