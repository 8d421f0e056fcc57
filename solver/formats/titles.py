"""Which line names each board. Files put titles above or below, with a key or without."""

import re
from typing import NamedTuple

from sokoscope.solver.formats.notes import Gap, LineKind, content, value_of

_NUMBERED = re.compile(r"(?:level\s*+#?)?[0-9]++", re.IGNORECASE)
_QUOTED = re.compile(r"'.*'")


class Heading(NamedTuple):
    title: str
    start: int
    """The first line of the gap above that belongs to this level."""
    above: range = range(0)
    """The lines of the gap above that only give the title."""
    below: range = range(0)
    """The same for the gap below."""


def headings(gaps: list[Gap]) -> list[Heading]:
    """One for each board. Board n lies between gaps n and n + 1."""
    if LineKind.TITLE not in gaps[-1].kinds:
        keyed = [_key_above(gap) for gap in gaps[:-1]]
        if all(keyed):
            return list(filter(None, keyed))
    follow = _titles_follow(gaps)
    return [
        _heading(gaps[index], gaps[index + 1], is_first=index == 0, titles_follow=follow)
        for index in range(len(gaps) - 1)
    ]


def _last_paragraph(gap: Gap) -> range:
    """Empty if it holds a solution."""
    end = len(gap.kinds.rstrip(LineKind.BLANK))
    start = gap.kinds.rfind(LineKind.BLANK, 0, end) + 1
    return range(0) if LineKind.MOVES in gap.kinds[start:end] else range(start, end)


def _one(index: int) -> range:
    return range(index, index + 1)


def _key_above(gap: Gap) -> Heading | None:
    paragraph = _last_paragraph(gap)
    index = gap.kinds.rfind(LineKind.TITLE, paragraph.start, paragraph.stop)
    if index < 0:
        return None
    return Heading(value_of(gap.lines[index]), paragraph.start, above=_one(index))


def _titles_follow(gaps: list[Gap]) -> bool:
    if not gaps[-1].kinds.startswith(LineKind.PLAIN):
        return False
    between = gaps[1:-1]
    first_has_title = _line_above(gaps[0], is_first=True) is not None
    # A line that touches two boards names the one below, if the first board has such a line too.
    if not between or (first_has_title and all(gap.kinds == LineKind.PLAIN for gap in between)):
        return not first_has_title
    votes = sum(
        gap.kinds.startswith(LineKind.PLAIN)
        and LineKind.BLANK not in gap.kinds.rstrip(LineKind.BLANK)
        for gap in between
    )
    return 2 * votes > len(between)


def _heading(above: Gap, below: Gap, *, is_first: bool, titles_follow: bool) -> Heading:
    end = len(above.lines)
    line_above = None if titles_follow else _line_above(above, is_first=is_first)
    index = below.kinds.partition(LineKind.MOVES)[0].find(LineKind.TITLE)
    if index >= 0:
        title = value_of(below.lines[index])
        if line_above and line_above.title == title:
            return line_above._replace(below=_one(index))
        if line_above and above.kinds.endswith(LineKind.BLANK + LineKind.PLAIN):
            end -= 1  # a second name, directly above the board
        return Heading(title, end, below=_one(index))
    if titles_follow and below.kinds.startswith(LineKind.PLAIN):
        return Heading(content(below.lines[0]), end, below=_one(0))
    return line_above or Heading("", end)


def _line_above(gap: Gap, *, is_first: bool) -> Heading | None:
    paragraph = _last_paragraph(gap)
    under_previous_board = paragraph.start == 0 and not is_first
    is_only_line = len(paragraph) == 1 and gap.is_title_line(paragraph.start)
    if under_previous_board and paragraph.stop < len(gap.lines) and not is_only_line:
        return None
    plain = [index for index in paragraph if gap.kinds[index] == LineKind.PLAIN]
    numbered = [index for index in plain if _NUMBERED.fullmatch(content(gap.lines[index]))]
    if numbered:
        index = numbered[-1]
    elif len(plain) == 1 or (plain and gap.lines[plain[-1]].lstrip("> ").startswith(";")):
        index = plain[-1]
    else:
        return None
    quoted = index + 1 in plain and _QUOTED.fullmatch(content(gap.lines[index + 1]))
    lines = range(index, index + (2 if quoted else 1))
    title = " ".join(content(gap.lines[line]) for line in lines)
    # What stands above the title may be the file's header, or the previous level's notes.
    start = index if is_first or under_previous_board else paragraph.start
    return Heading(title, start, above=lines)
