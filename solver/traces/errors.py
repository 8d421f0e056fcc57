"""Why a trace cannot be read."""

from sokoscope.solver.errors import FileError


class TraceError(FileError):
    """`values["line"]` is the line of the file, where one is at fault."""


class TraceLevelError(TraceError):
    """The trace does not name its level, and none was given."""


class TraceLimitError(TraceError):
    """The trace is larger than the reader may take."""
