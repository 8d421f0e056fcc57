"""From bytes to text."""

import re
from codecs import BOM_UTF8
from contextlib import suppress

from sokoscope.solver.errors import FileError

_SEPARATOR = re.compile(r"\n?\0\n?")
_RARE = ("koi8-r", "koi8-u", *(f"iso8859-{part}" for part in (3, 4, 10, 13, 14, 16)))
"""A short Western title is easily taken for one of these."""
_AS_USED = {"ISO-8859-1": "cp1252"}
"""Files that declare Latin-1 hold the curly quotes of Windows."""


def decode(data: bytes | str) -> str:
    """Text whose only line end is a newline. A NUL, which parts levels, becomes an empty line."""
    text = data if isinstance(data, str) else _text(data.removesuffix(b"\x1a"))
    text = text.lstrip("\ufeff").rstrip("\0").removesuffix("\x1a")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _SEPARATOR.sub("\n\n", text) if "\0" in text else text


def _text(data: bytes) -> str:
    # What we write is never guessed at: chardet takes a file titled "BMW" for a bitmap.
    if b"#\0#\0" not in data:  # walls in UTF-16 are valid UTF-8 too
        with suppress(UnicodeError):
            return data.decode(errors="replace" if data.startswith(BOM_UTF8) else "strict")
    import chardet  # slow to start

    era = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO
    found = chardet.detect(data, encoding_era=era, exclude_encodings=_RARE, max_bytes=len(data))
    if found["encoding"]:
        return data.decode(_AS_USED.get(found["encoding"], found["encoding"]), "replace")
    raise FileError(
        "the file is binary; expected levels as SLC, ZIP or text, best saved as UTF-8",
        code="binary_file",
    )
