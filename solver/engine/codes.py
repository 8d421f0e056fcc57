"""Constants and signals that the engine shares.

A compiled module declares those that it imports in its own .pxd, which makes them C variables.
"""

from collections.abc import MutableSequence

Array = MutableSequence[int]
"""A block from an Arena: a C pointer when compiled."""

NONE = -1
INFINITE = 1 << 30
SET_BITS = 62  # how many members a set kept as the bits of one integer can have

WHOLE = 100  # weights are in hundredths
LAST_PRIORITY = 1 << 40
NO_PRIORITY = -LAST_PRIORITY  # NONE will not do, since f may be negative

# What stands on a square.
FREE, WALL, BOX = range(3)

# Verdicts on a successor. Rule number N gives PRUNED + N.
NEW, CHEAPER, DUPLICATE, PRUNED = range(4)

# Where a stored node stands.
WAITING, EXPANDED, OVER_THRESHOLD, TOO_DEEP, SUPERSEDED, DROPPED = range(6)

# Where a search stands.
SEARCHING, SOLVED, EXHAUSTED, DEAD_START, NODE_LIMIT = range(5)

# Directions are numbered in this order. Flipping the low bit reverses one.
LETTERS = "udlr"


class OutOfMemoryError(Exception):
    """The arena cannot grow within its limit."""


class OutOfTimeError(Exception):
    """The deadline passed in the middle of a long piece of work."""
