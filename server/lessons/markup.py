"""Formatted text as it is sent to a page: a flat list of pieces, with no HTML and no links."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

TextTag = Literal["p", "ul", "ol", "li", "em", "strong", "code", "br"]
MathTag = Literal[
    "math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "msub", "msup", "msubsup",
    "mfrac", "msqrt", "mroot", "mover", "munder", "munderover",
]  # fmt: skip


class MarkupPiece(Struct, frozen=True, forbid_unknown_fields=True):
    """Some text, or the start of an element, or the end of the innermost one."""

    kind: Literal["text", "end"] | TextTag | MathTag
    text: Annotated[str, Meta(max_length=4000)] = ""
    start: Annotated[int, Meta(ge=0, lt=10**9)] = 1
    """The first number of an `ol`."""


Markup = Annotated[list[MarkupPiece], Meta(max_length=4000)]
