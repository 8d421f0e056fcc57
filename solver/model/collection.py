"""The levels of one file, with what the file says about them all."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import overload

from sokoscope.solver.model.level import Level


@dataclass(frozen=True, repr=False)
class Collection(Sequence[Level]):
    """Levels in the order of their file, invalid ones included."""

    levels: tuple[Level, ...]
    title: str = ""
    _: KW_ONLY
    notes: tuple[str, ...] = field(default=(), compare=False)
    """The lines of text above the first level, as they were written."""
    warnings: tuple[str, ...] = field(default=(), compare=False)
    """What was skipped or guessed in reading the file."""

    def __repr__(self) -> str:
        return f"<Collection {self.title!r} of {len(self)} level{'s' * (len(self) != 1)}>"

    def __len__(self) -> int:
        return len(self.levels)

    def __iter__(self) -> Iterator[Level]:
        return iter(self.levels)

    @overload
    def __getitem__(self, index: int) -> Level: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Level, ...]: ...
    def __getitem__(self, index: int | slice) -> Level | tuple[Level, ...]:
        return self.levels[index]
