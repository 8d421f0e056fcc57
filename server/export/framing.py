"""What a figure shows of its search at first, and how a course page embeds it."""

from html import escape
from typing import Annotated
from urllib.parse import quote

from msgspec import Meta, Struct

from sokoscope.server.protocol import Count, LayerWord, Name

END = 2**53 - 2
"""A step beyond the last one is the end, as in a link."""


class Framing(Struct, frozen=True, forbid_unknown_fields=True):
    step: Count = 0
    tab: Name = ""
    layers: Annotated[tuple[LayerWord, ...], Meta(max_length=32)] = ()


def iframe(file: str, title: str) -> str:
    return (
        f'<iframe src="{quote(file, errors="replace")}" title="{escape(title or "Sokoscope")}" '
        'width="640" height="400" style="max-width: 100%; border: 1px solid #ccc"></iframe>'
    )
