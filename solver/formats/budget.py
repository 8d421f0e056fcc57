"""The limits on a whole file, counted while it is read so that a refusal comes early."""

from dataclasses import dataclass

from sokoscope.solver.errors import FileError
from sokoscope.solver.model.limits import MAX_FILE_BYTES, MAX_LEVELS

MAX_FRAGMENTS = 100_000
"""Five for each level. A sound board is one, however many rows it has."""
_TRIAL_WORK = 2_000_000


class OverLimitError(FileError):
    """Unlike other faults in one member of a ZIP, this refuses the whole archive."""


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise OverLimitError(
            "the file is over the limit of {limit} MB",
            code="file_too_large",
            limit=MAX_FILE_BYTES >> 20,
        )


@dataclass
class Budget:
    levels: int = 0
    characters: int = 0
    fragments: int = 0
    trial_work: int = 0

    def count_level(self) -> None:
        self.levels += 1
        if self.levels > MAX_LEVELS:
            raise OverLimitError(
                "the file is over the limit of {limit:,} levels",
                code="too_many_levels",
                limit=MAX_LEVELS,
            )

    def count_characters(self, count: int) -> None:
        self.characters += count
        if self.characters > MAX_FILE_BYTES:
            raise OverLimitError(
                "the file is over the limit of {limit} MB once its run lengths are expanded",
                code="expands_too_far",
                limit=MAX_FILE_BYTES >> 20,
            )

    def count_fragment(self) -> None:
        self.fragments += 1
        if self.fragments > MAX_FRAGMENTS:
            raise OverLimitError(
                "the file is over the limit of {limit:,} comment blocks and separate lines that "
                "look like parts of a board",
                code="too_many_fragments",
                limit=MAX_FRAGMENTS,
            )

    def affords_trial(self, work: int) -> bool:
        """Whether a line that may be a title can still be tried as moves."""
        self.trial_work += work
        return self.trial_work <= _TRIAL_WORK
