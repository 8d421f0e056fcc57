"""What bad input raises. Each message names the cause and is fit to show to a user."""


class SokoscopeError(ValueError):
    """The base of every error that bad input causes."""


class FileError(SokoscopeError):
    """A whole file is refused."""


class SettingsError(SokoscopeError):
    """A setting has a value that it does not take."""


class LevelError(SokoscopeError):
    """A board breaks the rules of the format. `row` and `column` count from 1."""

    def __init__(self, cause: str, row: int = 1, column: int = 1) -> None:
        super().__init__(cause, row, column)
        self.cause = cause
        self.row = row
        self.column = column

    def __str__(self) -> str:
        return f"{self.cause} (row {self.row}, column {self.column})"


class MoveError(SokoscopeError):
    """A solution cannot be read, or one of its moves cannot be played."""
