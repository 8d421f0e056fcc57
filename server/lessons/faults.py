"""Says what is wrong with a lesson or assignment file, and where, in a teacher's terms."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from sokoscope.solver.errors import SokoscopeError
from sokoscope.solver.message import Message, placed
from sokoscope.solver.text import safe

_T = TypeVar("_T")
CURLY_QUOTE = re.compile(r"[\u2018-\u201f\u00ab\u00bb]")
_CURLY_ENDING = re.compile(CURLY_QUOTE.pattern + r"(?=[\s,\]}]*$)")
_OPENS_LONG_VALUE = re.compile(r"\s*[\w.-]+\s*=\s*(\"{3}|'|\[|\{)")
_MOST_VALUES_TRIED = 20
_OPEN_AT_LINE_END = ("Illegal character '\\n'", "Found invalid character '\\n'")
_SYNTAX_HINTS: dict[str | tuple[str, ...], str] = {
    "Invalid value": "words need straight quotes round them",
    "Cannot overwrite": "this key is given twice; each {heading} begins with [[{heading}]]",
    "Cannot declare": "this heading is given twice; each {heading} begins with [[{heading}]]",
    _OPEN_AT_LINE_END: 'the closing quote is missing; several lines go between """ marks',
    "Unescaped": "a backslash is written twice",
    "Expected newline": "something follows the value; a quote inside quotes is written with a \\",
    "Expected '='": "expected key = value",
}
_PLAIN_TYPES: dict[type[inspect.Type], str] = {
    inspect.BoolType: "true or false, without quotes",
    inspect.StrType: "words in quotes",
    inspect.IntType: "a whole number without quotes",
    inspect.FloatType: "a number without quotes",
    inspect.TupleType: "[row, column]",
    inspect.DictType: "a table such as { key = value }",
}


class LessonError(SokoscopeError):
    """A fault in a lesson file."""


@contextmanager
def blame(place: str) -> Iterator[None]:
    """Put the place in front of any fault found inside."""
    try:
        yield
    except SokoscopeError as error:
        cause = Message.of(safe(error.message), error.code, error.values)
        raise LessonError(
            placed("{place}: {cause}", code="in_lesson", cause=cause, place=safe(place))
        ) from None


def load_toml(text: str, heading: str = "step") -> dict[str, Any]:
    """`heading` is that of the table which the file repeats."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise LessonError(_syntax_fault(text.split("\n"), str(error), heading)) from None


def convert(table: dict[str, Any], kind: type[_T]) -> _T:
    """A wrong key or value is refused with a list of those that would do."""
    fields = inspect.type_info(kind).fields  # type: ignore[attr-defined]
    types = {field.name: field.type for field in fields}
    for key in table:
        if key not in types:
            raise LessonError(
                "unknown key `{key}`; choose from {choices}",
                code="unknown_key",
                key=key,
                choices=list(types),
            )
    for field in fields:
        if field.required and field.name not in table:
            raise LessonError("missing key `{key}`", code="missing_key", key=field.name)
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        path = re.search(r"at `\$\.(\w+)[^`]*`$", str(error))
        if not path:
            raise LessonError("{cause}", code="wrong_type", cause=error) from None
        key = path[1]
        raise LessonError(
            "`{key}` cannot be {given}; it takes {taken}",
            code="wrong_value",
            key=key,
            given=_given(table[key]),
            taken=_taken(types[key]),
        ) from None


def _given(value: object) -> str:
    if isinstance(value, str) and len(value) > 60:
        return f"{len(value):,} characters long"
    if isinstance(value, list) and len(repr(value)) > 120:
        return f"this list of {len(value):,}"
    if isinstance(value, bool):
        return str(value).lower()
    return "a table" if isinstance(value, dict) else repr(value)


def _taken(kind: inspect.Type) -> str:
    match kind:
        case inspect.UnionType():
            return ", or ".join(_taken(t) for t in kind.types if t != inspect.NoneType())
        case inspect.LiteralType():
            return "one of " * (len(kind.values) > 1) + ", ".join(f'"{v}"' for v in kind.values)
        case inspect.ListType(item_type=inspect.AnyType()):
            return f"from 1 to {kind.max_length} tables, each begun with [[step]]"
        case inspect.ListType():
            return f"a list in [ ], each item {_taken(kind.item_type)}"
        case inspect.StrType(max_length=int(most)):
            return f"from 1 to {most:,} characters in quotes"
        case inspect.IntType(ge=int(least)):
            return f"a whole number from {least} up, without quotes"
        case inspect.FloatType() if kind.le:
            return f"a number above {kind.gt} and up to {kind.le:,}, without quotes"
    return _PLAIN_TYPES.get(type(kind), "another kind of value")


def _syntax_fault(lines: list[str], message: str, heading: str) -> Message:
    cause, _, where = message.rpartition(" (at ")
    row, column = map(int, re.findall(r"\d+", where) or (len(lines), len(lines[-1]) + 1))
    start = _start_of_value(lines, row)
    found = lines[row - 1][column - 1 : column]
    hint = next((hint for key, hint in _SYNTAX_HINTS.items() if cause.startswith(key)), cause)
    hint = hint.replace("{heading}", heading)
    # A value that is left open swallows the lines after it, and the parser stumbles only there.
    swallowed = start < row and any(re.match(r"\s*(\w+ *=|\[\[)", x) for x in lines[start:row])
    swallowed |= start < row and where.startswith("end of document")
    if swallowed or cause.startswith(
        ("Unterminated", "Unclosed", "Expected \"'", *_OPEN_AT_LINE_END)
    ):
        for number in range(start, row + 1):
            if ending := _CURLY_ENDING.search(lines[number - 1]):
                row, found = number, ending[0]
                break
    if CURLY_QUOTE.match(found):
        hint = f'{found} is a curly quote; type a straight " instead'
    elif swallowed or cause.startswith(("Unterminated", "Expected \"'")):
        row, hint = start, "the quotes or brackets that open here are not closed"
    elif not found.isascii() and not found.isalpha():
        hint = f"a {unicodedata.name(found, 'stray mark').lower()} cannot stand outside quotes"
    return Message(
        "line {line}: {hint}: {text}",
        code="lesson_syntax",
        line=row,
        hint=hint,
        text=lines[row - 1].strip()[:60],
    )


def _start_of_value(lines: list[str], row: int) -> int:
    """The line that begins what was being read at `row`: all before it is sound."""
    openers = [n for n in range(row - 1, 0, -1) if _OPENS_LONG_VALUE.match(lines[n - 1])]
    for number in [row, *openers[:_MOST_VALUES_TRIED]]:
        with suppress(tomllib.TOMLDecodeError):
            tomllib.loads("\n".join([*lines[: number - 1], ""]))
            return number
    return row
