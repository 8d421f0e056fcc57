"""What bad input raises. Each message names the cause and is fit to show to a user."""


class SokoscopeError(ValueError):
    """The base of every error that bad input causes."""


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

    def __init__(self, cause: str, row: int | None = None, column: int = 1) -> None:
        super().__init__(cause, row, column)
        self.cause = cause
        self.has_place = row is not None
        self.row = 1 if row is None else row
        self.column = column

    def __str__(self) -> str:
        return (
            f"{self.cause} (row {self.row}, column {self.column})" if self.has_place else self.cause
        )


class MoveError(SokoscopeError):
    """A solution cannot be read, or one of its moves cannot be played."""
