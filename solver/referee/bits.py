"""The rules on sets of squares held as bits, which is quick enough for a million steps."""

from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from itertools import product
from operator import or_
from typing import NamedTuple

from sokoscope.solver.model.position import Position, Square


class BitPosition(NamedTuple):
    """A position, with a bit for each square."""

    player: int
    boxes: int


class BitBoard:
    def __init__(self, start: Position) -> None:
        self._start = start
        self._stride = max(column for _, column in start.floor) + 1
        self.steps = (-self._stride, self._stride, -1, 1)
        self._bits = {(r, c): 1 << r * self._stride + c for r, c in start.floor}
        self.floor = self.mask(start.floor)
        self.goals = self.mask(start.goals)

    def mask(self, squares: Iterable[Square]) -> int:
        return sum(map(self._bits.__getitem__, squares))

    def squares(self, mask: int) -> list[Square]:
        return [divmod(bit.bit_length() - 1, self._stride) for bit in _each(mask)]

    def layout(self, player: Square, boxes: Iterable[Square]) -> BitPosition:
        return BitPosition(self._bits[player], self.mask(boxes))

    def position(self, layout: BitPosition) -> Position:
        (player,) = self.squares(layout.player)
        return Position(
            player, frozenset(self.squares(layout.boxes)), self._start.goals, self._start.floor
        )

    def region(self, layout: BitPosition) -> int:
        free, stride = self.floor ^ layout.boxes, self._stride
        found, before = layout.player, 0
        while found != before:
            before = found
            found |= (found << 1 | found >> 1 | found << stride | found >> stride) & free
        return found

    def pushes(self, layout: BitPosition, *, walking: bool = True) -> Iterator[BitPosition]:
        """What each legal push leaves. Without `walking`, only those from where the player is."""
        region, boxes = self.region(layout) if walking else layout.player, layout.boxes
        free = self.floor ^ boxes
        for step in self.steps:
            for box in _each(shift(region, step) & boxes & shift(free, -step)):
                yield BitPosition(box, boxes ^ box ^ shift(box, step))

    def pulls(self, layout: BitPosition, movable: int) -> Iterator[tuple[BitPosition, int]]:
        """Each position from which a push of a `movable` box leads here, and where it stood."""
        region, boxes = self.region(layout), layout.boxes
        for step in self.steps:
            for source in _each(shift(movable, -step) & region & shift(region, step)):
                yield (
                    BitPosition(shift(source, -step), boxes ^ source ^ shift(source, step)),
                    source,
                )

    def last_but_ones(self) -> Iterator[BitPosition]:
        """The positions that one push would solve."""
        free = self.floor ^ self.goals
        while free:
            solved = BitPosition(free & -free, self.goals)
            yield from (pulled for pulled, _ in self.pulls(solved, self.goals))
            free ^= self.region(solved)

    def boxes_between(self, one: BitPosition, other: BitPosition) -> int:
        """The boxes that both players can touch."""
        regions = self.region(one), self.region(other)
        near = [reduce(or_, (shift(region, step) for step in self.steps)) for region in regions]
        return near[0] & near[1] & one.boxes

    def mirror_images(self, layout: BitPosition) -> Iterator[BitPosition]:
        position = self.position(layout) if self._symmetries else self._start
        for image in self._symmetries:
            yield self.layout(image[position.player], map(image.__getitem__, position.boxes))

    @cached_property
    def dead_squares(self) -> int:
        """From which even a lone box can reach no goal."""
        live, before = self.goals, 0
        while live != before:
            before = live
            for step in self.steps:
                live |= shift(live, step) & self.floor & shift(self.floor, -step)
        return self.floor ^ live

    @cached_property
    def _symmetries(self) -> list[dict[Square, Square]]:
        """The turns and reflections that leave the floor and the goals as they are."""
        floor, goals = self._start.floor, self._start.goals
        top, left = map(min, zip(*floor, strict=True))
        found = []
        for swap, down, right in list(product((False, True), (1, -1), (1, -1)))[1:]:
            turned = {at: (down * at[swap], right * at[not swap]) for at in floor}
            row, column = map(min, zip(*turned.values(), strict=True))
            image = {at: (r - row + top, c - column + left) for at, (r, c) in turned.items()}
            if set(image.values()) == floor and {image[goal] for goal in goals} == goals:
                found.append(image)
        return found


def shift(mask: int, step: int) -> int:
    return mask << step if step > 0 else mask >> -step


def _each(mask: int) -> Iterator[int]:
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit
