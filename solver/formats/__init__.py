"""Reading and writing level files. Private: use `sokoscope.solver.load`.

The XML and ZIP code is imported only when a file needs it, so that commands start fast.
"""

from collections.abc import Callable, Mapping

from sokoscope.solver.errors import SettingsError
from sokoscope.solver.formats.boards import one_line
from sokoscope.solver.formats.budget import Budget, check_size
from sokoscope.solver.formats.dialects.symbols import Symbols
from sokoscope.solver.formats.encoding import decode
from sokoscope.solver.formats.moves import read_moves, stored_solutions, with_solution
from sokoscope.solver.formats.text import scan_text
from sokoscope.solver.formats.writing import Written, write_rle, write_sok, write_xsb
from sokoscope.solver.model.collection import Collection

__all__ = [
    "FORMATS",
    "Collection",
    "Written",
    "decode",
    "one_line",
    "read",
    "read_moves",
    "stored_solutions",
    "with_solution",
    "write",
]


def read(data: bytes | str, symbols: str | Mapping[str, str] | None = None) -> Collection:
    """The levels in a file, whose content tells its format. Raises FileError."""
    check_size(len(data))
    budget = Budget()
    alphabet = Symbols(symbols) if symbols else None
    if isinstance(data, bytes) and data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from sokoscope.solver.formats.archive import read_zip

        return read_zip(data, lambda member: _scan(member, budget, alphabet))
    return _scan(data, budget, alphabet)()


def _scan(data: bytes | str, budget: Budget, symbols: Symbols | None) -> Callable[[], Collection]:
    text = decode(data)
    if text[:1000].lstrip().startswith("<") and (
        "<SokobanLevels" in text or ":SokobanLevels" in text
    ):
        from sokoscope.solver.formats.slc import scan_slc

        return scan_slc(text, budget)
    return scan_text(text, budget, symbols)


def _write_slc(collection: Collection) -> Written:
    from sokoscope.solver.formats.slc import write_slc

    return write_slc(collection)


FORMATS = {"xsb": write_xsb, "sok": write_sok, "slc": _write_slc, "rle": write_rle}


def write(collection: Collection, format: str) -> Written:
    """The `text` of a file, to be saved as UTF-8, and `warnings` about what it leaves out."""
    if format not in FORMATS:
        raise SettingsError(
            "unknown format {format!r}; choose from {choices}",
            code="unknown_format",
            format=format,
            choices=list(FORMATS),
        )
    return FORMATS[format](collection)
