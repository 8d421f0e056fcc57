"""Typed arrays under one memory limit. When compiled, memory.pyx takes this file's place."""

from array import array
from typing import cast

from sokoscope.solver.engine.codes import Array, OutOfMemoryError

COMPILED = False


class Arena:
    """Owns every block that it hands out, so whoever holds a block must keep the arena alive.

    A new block is zeroed; what resizing adds is not.
    """

    def __init__(self, limit: int = 0) -> None:
        self.limit = limit
        self.used = 0

    def flags(self, count: int) -> Array:
        return self._resize(array("B"), count)

    def shorts(self, count: int) -> Array:
        return self._resize(array("H"), count)

    def ints(self, count: int) -> Array:
        return self._resize(array("i"), count)

    def longs(self, count: int) -> Array:
        return self._resize(array("q"), count)

    def release(self, block: Array) -> None:
        self._resize(block, 0)

    def charge(self, size: int) -> None:
        """Count so many more bytes, or fewer, that are held as Python objects."""
        if size > 0 and 0 < self.limit < self.used + size:
            raise OutOfMemoryError
        self.used += size

    def view(self, block: Array, typecode: str) -> Array:
        """The block as plain Python can use it. It must not be resized or released afterwards."""
        return block

    def prefetch(self, block: Array, index: int) -> None:
        """Hint that `block[index]` is about to be read."""

    def _resize(self, block: Array, count: int) -> Array:
        items = cast("array[int]", block)
        growth = (count - len(items)) * items.itemsize
        self.charge(growth)
        del items[count:]
        items.frombytes(bytes(max(growth, 0)))
        return items

    resize_flags = resize_shorts = resize_ints = resize_longs = _resize
