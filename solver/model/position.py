"""A position as users' code sees it.

A plugin's process loads this file by its path, so it imports only the standard library.
"""

from dataclasses import dataclass

Square = tuple[int, int]
"""A row and a column, counted from 1."""

Key = tuple[frozenset[Square], Square]


class _Remembered:
    """Room for what is worked out on demand, which must not be among a position's fields."""

    __slots__ = ("_key", "_reachable")
    _key: Key
    _reachable: frozenset[Square]


@dataclass(frozen=True, slots=True)
class Position(_Remembered):
    """Where the player and the boxes stand. A square is (row, column), counted from 1.

    Positions are equal only if the player is on the same square. To ignore walking, use `key`.
    """

    player: Square
    boxes: frozenset[Square]
    goals: frozenset[Square]
    floor: frozenset[Square]

    @property
    def reachable(self) -> frozenset[Square]:
        """The player's region: the squares to which it can walk without a push."""
        if not hasattr(self, "_reachable"):
            object.__setattr__(self, "_reachable", self._flood())
        return self._reachable

    @property
    def key(self) -> Key:
        """The boxes, and the first square of the player's region, which stands for all of it."""
        if not hasattr(self, "_key"):
            remember_region(self, min(self._flood()))
        return self._key

    def __str__(self) -> str:
        rows, columns = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*self.floor))  # noqa: B905
        return "\n".join("".join(self._drawn((r, c)) for c in columns) for r in rows)

    def _drawn(self, square: Square) -> str:
        if square not in self.floor:
            return "#"
        pair = "$*" if square in self.boxes else "@+" if square == self.player else " ."
        return pair[square in self.goals]

    def _flood(self) -> frozenset[Square]:
        unvisited = set(self.floor).difference(self.boxes, [self.player])
        found = [self.player]
        for r, c in found:
            for beside in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
                if beside in unvisited:
                    unvisited.remove(beside)
                    found.append(beside)
        return frozenset(found)


def remember_region(position: Position, first: Square) -> None:
    """Saves `key` a flood, for a caller that knows the first square of the player's region."""
    object.__setattr__(position, "_key", (frozenset(position.boxes), first))
