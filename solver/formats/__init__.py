"""Reading and writing level files. Private: use `sokoscope.solver.load`."""

from sokoscope.solver.collection import Collection
from sokoscope.solver.formats.boards import one_line
from sokoscope.solver.formats.budget import Budget, check_size
from sokoscope.solver.formats.encoding import decode
from sokoscope.solver.formats.moves import add_solution, read_moves, stored_solutions, with_solution
from sokoscope.solver.formats.text import read_text

__all__ = [
    "Collection",
    "add_solution",
    "decode",
    "one_line",
    "read",
    "read_moves",
    "stored_solutions",
    "with_solution",
]


def read(data: bytes | str) -> Collection:
    """The levels in a file, whose content tells its format. Raises FileError."""
    check_size(len(data))
    return read_text(decode(data), Budget())
