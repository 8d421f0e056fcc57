"""Reads the lines of a trace that hold a position. It stops at the rare ones that say more."""

import math
import re

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.recorded.codes import (
    ABSENT,
    AT_BAD_SQUARE,
    AT_BAD_VALUE,
    AT_DIRECTIVE,
    AT_END,
    AT_FIRST_POSITION,
    AT_STEP_LIMIT,
    ENDLESS,
    EXPAND,
    UNIT,
    WORDS,
)
from sokoscope.solver.engine.recorded.linker import Linker
from sokoscope.solver.engine.recorded.record import PositionRecord

DIRECTIVES = ("restart", "cost", "level", "from", "solution", "trace", "dropped")
_KEYS = ("g", "h", "f", "node", "why")
_LABELS = ("player", "boxes", "box", "frozenset")  # which may stand among the squares
_VOCABULARY = (*WORDS[: EXPAND + 1], *DIRECTIVES, *_KEYS, *_LABELS)
FIRST_DIRECTIVE = EXPAND + 1
KEY_G, KEY_H, KEY_F, KEY_NODE, KEY_WHY, FIRST_LABEL = range(
    _VOCABULARY.index("g"), _VOCABULARY.index("player") + 1
)
WORD_COUNT = len(_VOCABULARY)

LARGEST_COORDINATE = 999_999
MOST_REASONS = 60_000
LONGEST_REASON = 200

_TOKEN = re.compile(rb"[^\s;|)\]}]*?(?=,?[\s;|)\]}]|,[A-Za-z])")
_UNKNOWN = (b"none", b"null", b"nil", b"?", b"-")


class Scanner:
    """`at` moves through `text`, which holds whole lines: the last byte is a line end."""

    def __init__(self, step_limit: int) -> None:
        self.arena = Arena()
        self.line = PositionRecord(self.arena)
        self.linker: Linker | None = None
        self.step_limit = step_limit
        self.first_index = 1  # of rows and columns
        self.stops_at_any_line = False
        self.may_be_cut = self.dropped = False
        self.skipped = self.first_skipped = 0  # lines that start with `expand`
        self.reasons = [""]
        self.reason_numbers: dict[bytes, int] = {}
        self.codes = self.arena.longs(WORD_COUNT)
        self.load(" ".join(_VOCABULARY).encode() + b"\n")
        for word in range(WORD_COUNT):
            self.codes[word] = self._letters()
            self.at += 1
        self.line.number = 1

    def load(self, data: bytes) -> None:
        self.data = data
        self.text = data
        self.at = self.line_start = 0

    def scan(self) -> int:
        """Read on, and return why it stopped. It then stands in the line that stopped it."""
        size = len(self.data)
        self.at = self.line_start
        while self.at < size:
            stop = self._read_line()
            if stop != AT_END:
                return stop
            self.pass_line()
        return AT_END

    def pass_line(self) -> None:
        while self.text[self.at] != ord("\n"):
            self.at += 1
        self.at += 1
        self.line_start = self.at
        self.line.number += 1

    def line_text(self) -> str:
        end = self.data.index(b"\n", self.line_start)
        return self.data[self.line_start : end].decode(errors="replace")

    def _read_line(self) -> int:
        self._skip_spaces()
        word = self._word()
        if FIRST_DIRECTIVE <= word < KEY_G:
            return AT_DIRECTIVE
        if 0 <= word < FIRST_DIRECTIVE:
            self.line.word = word
            self._read_squares()
            if self.line.count > 1:  # for "pruned 1,234 nodes" is no position
                return self._read_position()
            if self.may_be_cut:
                self.dropped = True
            elif word == EXPAND:
                self.first_skipped = self.first_skipped or self.line.number
                self.skipped += 1
        return AT_DIRECTIVE if self.stops_at_any_line else AT_END

    def _read_position(self) -> int:
        linker, line = self.linker, self.line
        if linker is None:
            return AT_FIRST_POSITION
        if self.may_be_cut and self._looks_cut(linker):
            self.dropped = True
            return AT_END
        if line.count <= linker.places.width and self._at_digit():
            return AT_BAD_SQUARE
        if not self._read_values():
            return AT_BAD_VALUE
        if line.word == EXPAND and linker.entries.steps >= self.step_limit:
            return AT_STEP_LIMIT
        self.stops_at_any_line = False
        linker.add(line)
        return AT_END

    def _looks_cut(self, linker: Linker) -> bool:
        """Whether boxes are missing, or a last digit may be."""
        line = self.line
        if line.count <= linker.places.width:
            return True
        column = line.cells[2 * line.count - 1] + self.first_index - 1
        ends_in_digit = self.text[self.at] == ord("\n") and _is_digit(self.text[self.at - 1])
        return (
            ends_in_digit and 10 * column < linker.places.board.stride and not linker.follows(line)
        )

    def _read_squares(self) -> None:
        """Stop before whatever is not a square."""
        self.line.clear()
        while True:
            while _parts_squares(self.text[self.at]):
                self.at += 1
            before = self.at
            if not self._read_square() and self._word() < FIRST_LABEL:
                self.at = before
                return

    def _read_square(self) -> bool:
        row = self._coordinate()
        if row == ABSENT:
            return False
        self._skip_spaces()
        if self.text[self.at] != ord(","):
            return False
        self.at += 1
        self._skip_spaces()
        column = self._coordinate()
        if column == ABSENT:
            return False
        self.line.add_cell(row + 1 - self.first_index, column + 1 - self.first_index)
        return True

    def _coordinate(self) -> int:
        sign = 1
        if self.text[self.at] == ord("-"):
            sign = -1
            self.at += 1
        if not self._at_digit():
            return ABSENT
        value = 0
        while self._at_digit():
            value = min(10 * value + self.text[self.at] - ord("0"), LARGEST_COORDINATE)
            self.at += 1
        return sign * value

    def _read_values(self) -> bool:
        """Anything but the keys is the program's own, and is passed over."""
        while self.text[self.at] != ord("\n"):
            before = self.at
            key = self._word()
            if self.at == before:
                self.at += 1
            elif KEY_G <= key <= KEY_WHY and self._passes_equals_sign():
                if key == KEY_WHY:
                    self.line.why = self._reason()
                elif not self._read_value(key):
                    return False
        return True

    def _passes_equals_sign(self) -> bool:
        self._skip_spaces()
        if self.text[self.at] != ord("=") and self.text[self.at] != ord(":"):
            return False
        self.at += 1
        self._skip_spaces()
        return True

    def _read_value(self, key: int) -> bool:
        before = self.at
        value = self._plain_number()
        if value == ABSENT:
            token = _TOKEN.match(self.data, before)
            assert token
            self.at = token.end()
            try:
                value = _any_number(token[0])
            except ValueError:
                self.at = before
                return key == KEY_NODE  # which may be the program's own
        if key == KEY_G:
            self.line.g = value
        elif key == KEY_H:
            self.line.h = value
        elif key == KEY_F:
            self.line.f = value
        elif value >= 0:
            self.line.node = value // UNIT
        return True

    def _plain_number(self) -> int:
        """Digits, with a decimal point or comma, before a space or the end. Otherwise ABSENT."""
        start, sign, value, unit = self.at, 1, 0, UNIT
        if self.text[start] == ord("-"):
            start, sign = start + 1, -1
        self.at = start
        while self._at_digit() and self.at < start + 12:
            value = 10 * value + (self.text[self.at] - ord("0")) * UNIT
            self.at += 1
        if self.at == start:
            return ABSENT
        if self.text[self.at] == ord(".") or self.text[self.at] == ord(","):
            self.at += 1
            while self._at_digit():
                unit //= 10
                value += (self.text[self.at] - ord("0")) * unit
                self.at += 1
        return sign * value if self.text[self.at] <= ord(" ") else ABSENT

    def _reason(self) -> int:
        """It runs to the end of the line, or to the next value."""
        start = self.at
        while self.text[self.at] != ord("\n"):
            if self.text[self.at - 1] == ord(" "):
                before = self.at
                is_key = KEY_G <= self._word() <= KEY_NODE and self.text[self.at] == ord("=")
                self.at = before
                if is_key:
                    break
            self.at += 1
        written = self.data[start : min(self.at, start + LONGEST_REASON)]
        if written not in self.reason_numbers:
            if len(self.reasons) > MOST_REASONS:
                return 0
            self.reason_numbers[written] = len(self.reasons)
            self.reasons.append(written.decode(errors="replace").strip(" \t,;\"'"))
        return self.reason_numbers[written]

    def _word(self) -> int:
        """Pass a word, and return its place in the vocabulary, or NONE."""
        code = self._letters()
        if code:
            for word in range(WORD_COUNT):
                if self.codes[word] == code:
                    return word
        return NONE

    def _letters(self) -> int:
        """Five bits for each, whatever its case. 0 for a long word, or one with more in it."""
        start, code, plain = self.at, 0, True
        while _is_letter(self.text[self.at]) or self.text[self.at] == ord("_"):
            if self.at < start + 10:
                code = 32 * code + (self.text[self.at] & 31)
            else:
                plain = False
            self.at += 1
        return code if plain and not self._at_digit() else 0

    def _skip_spaces(self) -> None:
        while self.text[self.at] == ord(" ") or self.text[self.at] == ord("\t"):
            self.at += 1

    def _at_digit(self) -> bool:
        return _is_digit(self.text[self.at])


def _is_digit(byte: int) -> bool:
    return ord("0") <= byte <= ord("9")


def _is_letter(byte: int) -> bool:
    return ord("a") <= byte | 32 <= ord("z")


def _parts_squares(byte: int) -> bool:
    return byte in b" \t,;:=|()[]{}"


def _any_number(token: bytes) -> int:
    """In millionths, however a language prints it."""
    if token.lower() in _UNKNOWN:
        return ABSENT
    top, slash, bottom = token.decode().replace("∞", "inf").replace(",", ".").partition("/")
    divisor = float(bottom) if slash else 1.0
    if not divisor:
        raise ValueError(token)
    number = float(top) / divisor
    if math.isnan(number):
        return ABSENT
    if abs(number) * UNIT >= ENDLESS:
        return ENDLESS if number > 0 else -ENDLESS
    return math.trunc(round(number * UNIT, 3))  # for 0.29 * UNIT is a little short
