"""Run lengths, as boards and moves use them: `2(#2-)#` is `#--#--#`."""

import re

from sokoscope.solver.errors import SokoscopeError

MAX_DEPTH = 16

_COUNT_OR_GROUP = re.compile(r"[0-9()]")
_RUN = re.compile(r"(.)\1+")


class MalformedError(SokoscopeError):
    """A count or a group makes no sense."""


class TooLongError(ValueError):
    """The text would expand past the limit."""


def expand(text: str, limit: int) -> str:
    """Write out every count and group. Each length is checked before its text is built."""
    if len(text) > 2 * limit:
        raise TooLongError
    return _write_out(text, limit) if len(text) > limit or _COUNT_OR_GROUP.search(text) else text


def compress(text: str) -> str:
    return _RUN.sub(lambda run: f"{len(run[0])}{run[1]}", text)


def _write_out(text: str, limit: int) -> str:
    """Compiled, since a file may hold millions of counts. Nothing repeats across a line end."""
    pieces: list[str] = []
    open_groups: list[tuple[int, int]] = []
    room, count = limit, -1  # -1 while no digit has been read
    for index, character in enumerate(text):
        if "0" <= character <= "9":
            count = min(10 * max(count, 0) + ord(character) - ord("0"), limit + 1)
            continue
        if count == 0:
            raise MalformedError("a count is 0", code="zero_count")
        if (count > 0 and character in ")\n") or (character == "\n" and open_groups):
            break
        count = max(count, 1)
        if character == "(":
            _open_group(open_groups, count, len(pieces))
            count = -1
            continue
        if character == ")":
            count, unit = _close_group(open_groups, pieces)
            room += len(unit)
        else:
            unit = text[index : index + 1]
        room -= count * len(unit)
        if room < 0:
            raise TooLongError
        pieces.append(unit * count if count > 1 else unit)
        count = -1
    if count >= 0:
        raise MalformedError("a count has nothing to repeat", code="stray_count")
    if open_groups:
        raise MalformedError("a ( is never closed", code="unclosed_group")
    return "".join(pieces)


def _open_group(open_groups: list[tuple[int, int]], count: int, first_piece: int) -> None:
    if len(open_groups) == MAX_DEPTH:
        raise MalformedError(
            "groups are nested over {limit} deep", code="groups_too_deep", limit=MAX_DEPTH
        )
    open_groups.append((count, first_piece))


def _close_group(open_groups: list[tuple[int, int]], pieces: list[str]) -> tuple[int, str]:
    """Its count and its text, which is taken out of `pieces`."""
    if not open_groups:
        raise MalformedError("a ) closes no group", code="unopened_group")
    count, first = open_groups.pop()
    if first == len(pieces):
        raise MalformedError("a group is empty", code="empty_group")
    text = "".join(pieces[first:])
    del pieces[first:]
    return count, text
