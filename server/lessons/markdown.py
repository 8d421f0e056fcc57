"""A step's text as Markdown, with formulas between dollar signs."""

import html
import re
from collections.abc import Callable, Iterator
from typing import get_args
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from sokoscope.server.lessons.faults import LessonError
from sokoscope.server.lessons.markup import LINK, OWN_PAGES, MarkupPiece, MathTag
from sokoscope.solver.slices import Slices

Fill = Callable[[str], Slices[str]]
"""Puts the figures into some text."""

_END = MarkupPiece("end")
_OPERANDS = {"mfrac": 2, "mroot": 2}
_STARRED_NAME = re.compile(r"(?:^|[^*\w]|\*\*|\b_+)[A-Z]*A\Z")
_FIGURE = re.compile(r"((?<![\^_}\]\\a-zA-Z])\{[^{}\\]*\})")
"""In a formula, a brace that follows `^`, `_`, a command or an argument is TeX's own."""
_EATEN_BACKSLASH = re.compile(r"[\b\f]|\r[a-z]|\S *\t[a-z]|\$[^$\n]*\neq?\b[^$\n]*\$")


def _star_of_a_name(state: StateInline, silent: bool) -> bool:
    """The star of A* or IDA* must not close emphasis, as it would in `**A* search**`."""
    before, ahead = state.src[: state.pos], state.src[state.pos : state.pos + 3]
    if not (ahead == "***" or re.match(r"\*(?!\*)", ahead)) or not _STARRED_NAME.search(before):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


# The preset `zero` has no rule but paragraphs, so HTML and headings stay text.
_PARSER = MarkdownIt("zero").enable(["list", "emphasis", "backticks", "escape", "newline"])
_PARSER.enable(["link", "autolink", "image"])
# Left to the library, a link that it dislikes would show as written, and nobody would be told.
_PARSER.validateLink = lambda url: True  # type: ignore[method-assign]
_PARSER.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
_PARSER.disable("math_block")
_PARSER.inline.ruler.before("emphasis", "star_of_a_name", _star_of_a_name)


def read_markdown(source: str, fill: Fill) -> Slices[list[MarkupPiece]]:
    if _EATEN_BACKSLASH.search(source):
        raise LessonError(
            "between double quotes, TOML takes the backslash of a command such as \\frac; "
            "put the text between ''' marks",
            code="eaten_backslash",
        )
    pieces: list[MarkupPiece] = []
    after_formula = False
    for block in _PARSER.parse(source):
        for token in block.children or [block]:
            if token.type.startswith("math_"):
                pieces += yield from _formula(token.content, fill)
            elif token.type == "code_inline":
                pieces += [MarkupPiece("code", (yield from fill(token.content))), _END]
            elif token.type == "text":
                _add_text(pieces, (yield from fill(token.content)), after_formula)
            elif not token.hidden:
                pieces += _structure(token)
            after_formula = token.type.startswith("math_")
        after_formula = False
    return pieces


def _add_text(pieces: list[MarkupPiece], text: str, after_formula: bool) -> None:
    """Punctuation goes inside the formula before it, or it could wrap onto a line of its own."""
    rest = text.lstrip(".,;:!?") if after_formula else text
    if rest != text:
        pieces[-1:] = [MarkupPiece("mtext", text.removesuffix(rest)), _END, _END]
    pieces.append(MarkupPiece("text", rest))


def _structure(token: Token) -> list[MarkupPiece]:
    if token.type == "hardbreak":
        return [MarkupPiece("br"), _END]
    if token.type == "image":
        raise LessonError(
            "a lesson cannot hold a picture; leave out the ! to link to it", code="lesson_picture"
        )
    if token.type == "link_open":
        return [_link(str(token.attrs["href"]))]
    if token.nesting > 0:
        return [MarkupPiece(token.tag, start=int(token.attrs.get("start", 1)))]  # type: ignore[arg-type]
    return [_END if token.nesting else MarkupPiece("text", " ")]


def _link(written: str) -> MarkupPiece:
    href = re.sub(r"(?i)\Ahttps?:", lambda scheme: scheme[0].lower(), written)
    if not re.match(LINK, href):
        raise LessonError(
            "a link cannot lead to {link!r}; begin it with https:// or http://, "
            "or give one of the pages {pages}",
            code="bad_link",
            link=written[:60],
            pages=" ".join(OWN_PAGES),
        )
    return MarkupPiece("a", href=href)


def _formula(tex: str, fill: Fill) -> Slices[list[MarkupPiece]]:
    parts = _FIGURE.split(tex)
    for index in range(1, len(parts), 2):
        parts[index] = rf"\text{{{(yield from fill(parts[index]))}}}"
    try:
        return list(_math(convert_to_element("".join(parts))))
    except Exception:  # the library's errors have no base class of their own
        raise LessonError(
            "the formula ${formula}$ has a slip, or more than simple TeX",
            code="bad_formula",
            formula=tex,
        ) from None


def _math(element: Element) -> Iterator[MarkupPiece]:
    tag, text = element.tag, html.unescape(element.text or "")
    is_unknown_command = re.match(r"\\[a-zA-Z]", text)
    lacks_operand = len(element) < _OPERANDS.get(tag, 0)
    if tag not in get_args(MathTag) or is_unknown_command or lacks_operand:
        raise ValueError(tag)
    yield MarkupPiece(tag, text)  # type: ignore[arg-type]
    for child in element:
        yield from _math(child)
    yield _END
