"""What bad input raises. Each message names the cause and is fit to show to a user."""

from sokoscope.solver.message import Explained, Message, placed


class SokoscopeError(ValueError, Explained):
    """The base of every error that bad input causes. It takes what a Message takes."""

    message: Message

    def __init__(self, text: object = "", /, *, code: str = "", **values: object) -> None:
        self.message = Message(text, code=code, **values)
        super().__init__(str(self.message))


class FileError(SokoscopeError):
    """A whole file is refused."""


class NoBoardError(FileError):
    """The text has no board, at least in the usual characters."""


class SettingsError(SokoscopeError):
    """A setting has a value that it does not take."""


class LevelError(SokoscopeError):
    """A board breaks the rules of the format. `row` and `column` count from 1.

    A fault of the whole board, such as a missing player, has no place; both are then 1.
    """

    def __init__(
        self,
        cause: str,
        row: int | None = None,
        column: int = 1,
        *,
        code: str = "",
        **values: object,
    ) -> None:
        self.cause = cause = Message(cause, code=code, **values)
        if row is not None:
            cause = placed(
                "{cause} (row {row}, column {column})",
                code="at_square",
                cause=cause,
                row=row,
                column=column,
            )
        super().__init__(cause)
        self.has_place = row is not None
        self.row = 1 if row is None else row
        self.column = column
        self.args = (self.cause, row, column)

    def __str__(self) -> str:
        return str(self.message)


class MoveError(SokoscopeError):
    """A solution cannot be read, or one of its moves cannot be played."""


class PositionError(SokoscopeError):
    """A position does not belong to the level."""


class LimitError(SokoscopeError):
    """A limit came before the answer, and nothing less than the answer would do."""
