"""Why a request cannot be met, as the page is told."""

from msgspec import Struct

from sokoscope.solver.errors import LevelError, SokoscopeError
from sokoscope.solver.plugins.process import PluginError


class Refusal(Struct, frozen=True, omit_defaults=True):
    message: str
    row: int | None = None
    column: int | None = None
    plugin: bool = False
    """Whether a plugin is at fault."""


class RefusedError(SokoscopeError):
    """A request that cannot be met, with the HTTP status that says why."""

    def __init__(self, refusal: str | Refusal, status: int = 400) -> None:
        self.refusal = Refusal(refusal) if isinstance(refusal, str) else refusal
        self.status = status
        super().__init__(self.refusal.message)


def describe(error: SokoscopeError) -> Refusal:
    if isinstance(error, LevelError) and error.has_place:
        return Refusal(str(error), error.row, error.column)
    if isinstance(error, PluginError):
        return Refusal(str(error), plugin=True)
    return error.refusal if isinstance(error, RefusedError) else Refusal(str(error))
