"""The limits on a whole file, counted while it is read so that a refusal comes early."""

from dataclasses import dataclass

from sokoscope.solver.errors import FileError
from sokoscope.solver.limits import MAX_FILE_BYTES, MAX_LEVELS


class OverLimitError(FileError):
    """Unlike other faults in one member of a ZIP, this refuses the whole archive."""


def check_size(size: int, when: str = "") -> None:
    if size > MAX_FILE_BYTES:
        raise OverLimitError(f"the file is over the limit of {MAX_FILE_BYTES >> 20} MB{when}")


@dataclass
class Budget:
    levels: int = 0
    characters: int = 0

    def count_level(self) -> None:
        self.levels += 1
        if self.levels > MAX_LEVELS:
            raise OverLimitError(f"the file is over the limit of {MAX_LEVELS:,} levels")

    def count_characters(self, count: int) -> None:
        self.characters += count
        check_size(self.characters, " once its run lengths are expanded")
