"""From bytes that arrive in pieces to whole lines of plain UTF-8."""

import codecs
import json
import re

_COLOUR = re.compile(rb"\x1b[\[(][0-9;?]*[A-Za-z]")
_BOM_LENGTH = 4


class LineStream:
    def __init__(self) -> None:
        self._head = b""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._unfinished: list[str] = []
        self._after_return = False

    def take(self, data: bytes) -> bytes:
        """The lines that this piece completes, each ending in a newline."""
        if self._decoder is None:
            self._head += data
            if len(self._head) < _BOM_LENGTH:
                return b""
            data, self._head = self._head, b""
            # Like JSON, a trace starts in ASCII, so its first bytes tell UTF-8, -16 and -32 apart.
            self._decoder = codecs.getincrementaldecoder(json.detect_encoding(data))("replace")
        text = self._decoder.decode(data)
        if not text:
            return b""
        ends_in_return = text.endswith("\r")
        if self._after_return:
            text = text.removeprefix("\n")
        self._after_return = ends_in_return
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        whole, line_end, rest = text.rpartition("\n")
        if not line_end:
            self._unfinished.append(rest)
            return b""
        lines = "".join([*self._unfinished, whole, line_end])
        self._unfinished = [rest]
        return _plain(lines)

    def rest(self) -> bytes:
        """The last line, if it had no end. It is given one."""
        text = "".join(self._unfinished).rstrip("\0\x1a")
        self._unfinished = []
        return _plain(text + "\n") if text else b""


def _plain(text: str) -> bytes:
    if not text.isascii():
        text = text.replace("\ufeff", "").replace("\xa0", " ")
    data = text.encode()
    return _COLOUR.sub(b"", data) if b"\x1b" in data else data
