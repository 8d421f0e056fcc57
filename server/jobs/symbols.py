"""Text that holds no ordinary level: moves, or boards in characters that the user explains."""

from typing import TypedDict

import msgspec

from sokoscope.server.jobs import takes_json
from sokoscope.server.jobs.reading import ListedCollection, listing
from sokoscope.solver.formats import decode, read, write
from sokoscope.solver.formats.budget import check_size
from sokoscope.solver.formats.dialects import unpacked
from sokoscope.solver.formats.dialects.symbols import characters_in
from sokoscope.solver.formats.solutions.transcript import has_moves

_SEARCHED_FOR_MOVES = 100_000


class _SymbolsRequest(msgspec.Struct):
    text: str
    symbols: dict[str, str]


class UnknownText(TypedDict):
    text: str
    characters: list[str]
    """The likely wall comes first."""
    moves: bool


class Translated(TypedDict):
    text: str
    collection: ListedCollection


def read_text(body: bytes) -> UnknownText:
    check_size(len(body))
    text = decode(body)
    characters = characters_in(unpacked(f"\n{text}\n"))
    return {"text": text, "characters": characters, "moves": has_moves(text[:_SEARCHED_FOR_MOVES])}


@takes_json
def translate(request: _SymbolsRequest) -> Translated:
    """The text comes back as SOK, so that the page can keep it without the symbols."""
    collection = read(request.text, request.symbols)
    return {"text": write(collection, "sok").text, "collection": listing(collection)}
