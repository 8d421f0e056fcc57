"""The tags of forums and web pages, and the triple quotes of programs, around a board."""

import re

_NAMES = (
    "code|pre|tt|quote|font|size|color|spoiler|soko|sokoban|level|xsb|span|div|br|center|b|p(?=>)"
    "|i|li|samp|noparse|icode|plain"
)
_TAG = re.compile(
    rf"""\[/?(?:{_NAMES})(?:[= ][^\]\n]{{0,200}})?\]|</?(?:{_NAMES})(?:[ /][^>\n]{{0,200}})?>"""
    r"""|\"\"\"\\?|'''\\?|```""",
    re.IGNORECASE,
)
_ROW = re.compile(r"[-_ \t\u00a0.*0-9\[]*+#[^a-z]*+|[-_#@+$*. pPbB]++")
_NOTE = re.compile(r"\s*+(?:;|::|(?:title|collection|author|description):)", re.IGNORECASE)


def without_tags(text: str) -> str:
    if not any(mark in text for mark in ("[", "<", "```", '"""', "'''")) or not _TAG.search(text):
        return text
    return "\n".join([plain for line in text.split("\n") for plain in _lines(line)])


def _lines(line: str) -> list[str]:
    """A tag ends a line. Tags in the midst of prose are left as they were written."""
    parts = _TAG.split(line)
    if len(parts) == 1 or _NOTE.match(line):
        return [line]
    parts = [part.replace("&nbsp;", " ") for part in parts if part.strip()]
    if not parts:
        return [""]
    return parts if any(map(_ROW.fullmatch, parts)) else [line]
