"""What to generate."""

import random

from msgspec import Struct

from sokoscope.solver.errors import SettingsError
from sokoscope.solver.tools.analysis.difficulty import CEILINGS

RANGES = {
    "width": (5, 30),
    "height": (5, 30),
    "boxes": (1, 20),
    "empty": (0, 1),
    "count": (1, 1000),
    "seed": (0, 2**32 - 1),
}
_ELBOW_ROOM = 3  # squares beyond those of the boxes and the goals


class Recipe(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The flags of `sokoscope generate`, under the same names."""

    width: int = 8
    height: int = 8
    boxes: int = 3
    empty: float = 0.6
    difficulty: str = "medium"
    count: int = 1
    seed: int = 0

    @property
    def inside(self) -> int:
        return (self.width - 2) * (self.height - 2)

    @property
    def floor(self) -> int:
        return round(self.empty * self.inside)

    @property
    def credit(self) -> str:
        """A note for the file that holds these levels."""
        return f"Made by: {self}"

    def check(self) -> None:
        for name, (low, high) in RANGES.items():
            if not low <= (value := getattr(self, name)) <= high:
                raise SettingsError(
                    "{setting} must be from {low} to {high:,}, not {value}",
                    code="out_of_range",
                    setting=name,
                    low=low,
                    high=high,
                    value=value,
                )
        if self.difficulty not in CEILINGS:
            raise SettingsError(
                "unknown difficulty {difficulty!r}; choose from {choices}",
                code="unknown_difficulty",
                difficulty=self.difficulty,
                choices=list(CEILINGS),
            )
        needed = 2 * self.boxes + _ELBOW_ROOM
        if self.floor < needed:
            raise SettingsError(
                "it takes at least {needed} floor squares to hold {boxes:boxes} with goals and "
                "room to push, but {empty:.0%} of the inside of {width} x {height} is {floor}",
                code="too_little_floor",
                needed=needed,
                boxes=self.boxes,
                empty=self.empty,
                width=self.width,
                height=self.height,
                floor=self.floor,
            )

    def __str__(self) -> str:
        """The command that makes these levels."""
        flags = (f"--{name} {getattr(self, name)}" for name in self.__struct_fields__)
        return f"sokoscope generate {' '.join(flags)}"


def random_seed() -> int:
    """Short enough to type."""
    return random.randrange(1_000_000)
