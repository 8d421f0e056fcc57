"""From bytes to text, in the encodings that level files have been saved in."""

import codecs
import re
from contextlib import suppress

from sokoscope.solver.errors import FileError

_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DECLARED = re.compile(rb"\s*+<\?xml[^>]{0,100}?encoding *= *[\"']([\w.-]{1,40})")
_DECLARABLE = re.compile(r"cp\d+|iso8859-\d+|shift_jis|euc_\w+|gb\w+|big5|koi8-\w|mac-\w+")
_KANA = re.compile("[\u3041-\u30ff]")
_CYRILLIC_WORD = re.compile(rb"[\xc0-\xff]{3,}")
_ASCII = bytes(range(0x80))
_SAMPLE = 2**20
# The five bytes that CP1252 leaves out are read as Latin-1.
_WESTERN = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))


def decode(data: bytes | str) -> str:
    """Text whose only line end is a newline."""
    text = data if isinstance(data, str) else _guess(data)
    if "\0" in text:
        raise FileError("the file is binary; expected levels as text, SLC or ZIP")
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _guess(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    start = data[:1000]
    if 4 * start.count(0) > len(start):
        little_endian = start[1::2].count(0) > start[::2].count(0)
        return data.decode("utf-16-le" if little_endian else "utf-16-be", "replace")
    for encoding in ("utf-8", *_declared(start)):
        with suppress(UnicodeError):
            return data.decode(encoding)
    with suppress(UnicodeError):
        text = data.decode("cp932")
        foreign = re.sub(r"[\0-\x7f]+", "", text[:_SAMPLE])
        if foreign and 5 * len(_KANA.findall(foreign)) >= len(foreign):
            return text
    sample = data[:_SAMPLE]
    letters = sum(byte >= 0xC0 for byte in sample.translate(None, _ASCII))
    if 2 * sum(map(len, _CYRILLIC_WORD.findall(sample))) > letters:
        return data.decode("cp1251", "replace")
    return codecs.charmap_decode(data, "strict", _WESTERN)[0]


def _declared(start: bytes) -> list[str]:
    """The character set that an XML declaration names. Python has other codecs, such as zlib."""
    if declared := _DECLARED.match(start):
        with suppress(LookupError):
            name = codecs.lookup(declared[1].decode()).name
            if _DECLARABLE.fullmatch(name):
                return ["cp1252" if name == "iso8859-1" else name]
    return []
