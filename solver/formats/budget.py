"""The limits on a whole file, counted while it is read so that a refusal comes early."""

from dataclasses import dataclass

from sokoscope.solver.errors import FileError
from sokoscope.solver.model.limits import MAX_FILE_BYTES, MAX_LEVELS

MAX_FRAGMENTS = 100_000
"""Five for each level. A sound board is one, however many rows it has."""
_TRIAL_WORK = 2_000_000


class OverLimitError(FileError):
    """Unlike other faults in one member of a ZIP, this refuses the whole archive."""


def check_size(size: int, when: str = "") -> None:
    if size > MAX_FILE_BYTES:
        raise OverLimitError(f"the file is over the limit of {MAX_FILE_BYTES >> 20} MB{when}")


@dataclass
class Budget:
    levels: int = 0
    characters: int = 0
    fragments: int = 0
    trial_work: int = 0

    def count_level(self) -> None:
        self.levels += 1
        if self.levels > MAX_LEVELS:
            raise OverLimitError(f"the file is over the limit of {MAX_LEVELS:,} levels")

    def count_characters(self, count: int) -> None:
        self.characters += count
        check_size(self.characters, " once its run lengths are expanded")

    def count_fragment(self) -> None:
        self.fragments += 1
        if self.fragments > MAX_FRAGMENTS:
            raise OverLimitError(
                f"the file is over the limit of {MAX_FRAGMENTS:,} comment blocks and separate "
                "lines that look like parts of a board"
            )

    def affords_trial(self, work: int) -> bool:
        """Whether a line that may be a title can still be tried as moves."""
        self.trial_work += work
        return self.trial_work <= _TRIAL_WORK
