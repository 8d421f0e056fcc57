"""Run lengths, as boards and moves use them: `2(#2-)#` is `#--#--#`."""

import re
from operator import mul

MAX_DEPTH = 16

_GROUP_EDGE = re.compile(r"(?<![0-9])([0-9]*+\()|\)")
_COUNT = re.compile(r"([0-9][0-9]*+)(.?)")
_RUN = re.compile(r"(.)\1+")


class MalformedError(ValueError):
    """A count or a group makes no sense."""


class TooLongError(ValueError):
    """The text would expand past the limit."""


def expand(text: str, limit: int) -> str:
    """Write out every count and group. Each length is checked before its text is built."""
    if len(text) > 2 * limit:
        raise TooLongError
    if "(" not in text and ")" not in text:
        return _expand_counts(text, limit)
    return _expand_groups(text, limit)


def compress(text: str) -> str:
    return _RUN.sub(lambda run: f"{len(run[0])}{run[1]}", text)


def _expand_groups(text: str, limit: int) -> str:
    pieces: list[str] = []
    open_groups: list[tuple[int, int]] = []
    room, position = limit, 0
    for edge in _GROUP_EDGE.finditer(text):
        if edge.start() > position:
            pieces.append(_expand_counts(text[position : edge.start()], room))
            room -= len(pieces[-1])
        position = edge.end()
        if edge[1]:
            open_groups.append((_counts([edge[1][:-1] or "1"])[0], len(pieces)))
            if len(open_groups) > MAX_DEPTH:
                raise MalformedError(f"groups are nested over {MAX_DEPTH} deep")
            continue
        if not open_groups:
            raise MalformedError("a ) closes no group")
        count, first = open_groups.pop()
        group = "".join(pieces[first:])
        if not group:
            raise MalformedError("a group is empty")
        room -= (count - 1) * len(group)
        if room < 0:
            raise TooLongError
        pieces[first:] = [group * count]
    if open_groups:
        raise MalformedError("a ( is never closed")
    return "".join(pieces) + _expand_counts(text[position:], room)


def _expand_counts(text: str, limit: int) -> str:
    pieces = _COUNT.split(text)
    numbers, characters = pieces[1::3], pieces[2::3]
    if "" in characters:
        raise MalformedError("a count has nothing to repeat")
    counts = _counts(numbers)
    if sum(counts) + sum(map(len, pieces[::3])) > limit:
        raise TooLongError
    pieces[2::3] = map(mul, counts, characters)
    del pieces[1::3]
    return "".join(pieces)


def _counts(numbers: list[str]) -> list[int]:
    try:
        counts = list(map(int, numbers))
    except ValueError:  # more digits than Python converts
        raise TooLongError from None
    if 0 in counts:
        raise MalformedError("a count is 0")
    return counts
