"""Undo what web pages, chats and mail do to a line of text."""

import re

SPACES = "\u00a0\u202f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
INVISIBLE = "\ufeff\u200b"
MARGIN = f" \t>{SPACES}{INVISIBLE}"
"""What may stand before the first character that counts."""

_PLAIN = str.maketrans(SPACES, " " * len(SPACES), INVISIBLE)
_QUOTE = re.compile(r"[ \t>]*>")
_FENCE = re.compile(r" *+```[\w+-]*+")
_ADJACENT_LINES = re.compile(r"[^\n]\n[^\n]")
_WALL_END = re.compile(r"#[ ,\t]?# *+\n\n")


def is_double_spaced(text: str) -> bool:
    """Whether an empty line follows every row of its boards, as when line ends are doubled."""
    return not _ADJACENT_LINES.search(text) and "|" not in text and bool(_WALL_END.search(text))


def plain_spaces(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)


def clean(line: str) -> str:
    line = plain_spaces(line)
    if ">" in line and (quote := _QUOTE.match(line)):
        line = quote[0].replace(">", " ") + line[quote.end() :]
    line = line.rstrip(" \t")
    if "`" in line:
        if _FENCE.fullmatch(line):
            return ""
        if line.endswith("`") and line.lstrip(" ").startswith("`"):
            line = line.replace("`", "").rstrip(" \t")
    return line.expandtabs() if "\t" in line else line
