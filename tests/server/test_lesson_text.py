"""A step's text: plain in format 1, and Markdown in format 2."""

import re
from pathlib import Path

import msgspec
import pytest

from sokoscope.server.http.pages import PAGES
from sokoscope.server.lessons.faults import LessonError
from sokoscope.server.lessons.format import parse
from sokoscope.server.lessons.staging import stage
from sokoscope.server.rooms.messages import Caption
from sokoscope.solver.slices import finish

MANUAL = Path(__file__).parents[2] / "docs/lessons.md"


def text_of(text, version=2, quotes="'''"):
    head = f'format = {version}\ntitle = "Mine"\nlevel = "6#|#@$-.#|6#"\n[[step]]\ntitle = "One"\n'
    [step] = finish(stage(parse(f"{head}text = {quotes}{text}{quotes}".encode())))["steps"]
    return step["text"]


def outline(text):
    """Each element as `tag[what it holds]`."""
    pieces = text_of(text)
    assert msgspec.convert({"text": msgspec.to_builtins(pieces)}, Caption).text == pieces
    marks = {"text": "", "end": "]"}
    return "".join(marks.get(piece.kind, f"{piece.kind}[") + piece.text for piece in pieces)


def test_format_1_is_left_as_written():
    text = r"# 1. A* and IDA*: *a* _b_ 2*3*4 $x$ [a](b) #@$.# `c` \* **bold** <i>"
    assert text_of(text, version=1) == text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("*a* _b_\n**{h}** `c`", "p[em[a] em[b] strong[2] code[c]]"),
        ("One\n\n- a\n- b\n  1. c", "p[One]ul[li[a]li[bol[li[c]]]]"),
        ("A* and IDA* (A*), A*'s", "p[A* and IDA* (A*), A*'s]"),
        ("**A* search**, **IDA***, **A**", "p[strong[A* search], strong[IDA*], strong[A]]"),
        ("*weighted A* is quick*, *A*", "p[em[weighted A* is quick], em[A]]"),
        ("$h_1 < {h}$", "p[math[mrow[msub[mi[h]mn[1]]mo[<]mtext[2]]]]"),
        (r"$\frac{g}{h}$", "p[math[mrow[mfrac[mrow[mi[g]]mrow[mi[h]]]]]]"),
        ("$h$, so.", "p[math[mrow[mi[h]]mtext[,]] so.]"),
        ("$5 or $6, {{h}}, {fewest_pushes}", "p[$5 or $6, {h}, 2]"),
        ("# <b>a</b> [b] (c) [*d*](/)", "p[# <b>a</b> [b] (c) a[em[d]]]"),
    ],
)
def test_format_2_is_markdown_without_html(text, shown):
    assert outline(text) == shown


@pytest.mark.parametrize("formula", ["$a^$", r"$\nosuch$", r"$\frac{a$", r"$\color{red}{a}$"])
def test_a_formula_that_cannot_be_shown_is_a_fault(formula):
    with pytest.raises(LessonError, match="step 1: the formula"):
        text_of(formula)


@pytest.mark.parametrize("formula", [r"$\frac{a}{b}$", r"$a \times b$", r"$a \ne b$", r"$\beta$"])
def test_a_backslash_that_toml_took_is_a_fault(formula):
    with pytest.raises(LessonError, match="'''"):
        text_of(formula, quotes='"')


@pytest.mark.parametrize(
    "href",
    ["https://example.edu/a?b=c#d", "http://x", *(f"{page.path}?level=5%23" for page in PAGES)],
)
def test_a_link_leads_to_the_web_or_to_one_of_our_pages(href):
    assert [piece.href for piece in text_of(f"[a]({href})") if piece.href] == [href]


@pytest.mark.parametrize(
    "href",
    ["javascript:go()", "data:text/html,a", "file:///a", "//x.org", "/\\x.org", "x.org", "/lesons"],
)
def test_any_other_link_is_a_fault(href):
    with pytest.raises(LessonError, match="step 1: a link cannot lead to"):
        text_of(f"[a]({href})")


def test_a_picture_is_a_fault():
    with pytest.raises(LessonError, match="cannot hold a picture"):
        text_of("![a](https://example.edu/a.png)")


def test_a_room_takes_only_the_listed_elements():
    for piece in ({"kind": "a"}, {"kind": "p", "href": "/"}, {"kind": "a", "href": "javascript:1"}):
        with pytest.raises(msgspec.ValidationError):
            msgspec.convert({"text": [piece]}, Caption)


def test_the_manuals_example_has_its_list_formulas_and_conventions():
    source = re.search(r"```toml\n(format = 2.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    [step] = finish(stage(parse(source.encode())))["steps"]
    kinds = [piece.kind for piece in step["text"]]
    assert (kinds.count("li"), kinds.count("math")) == (2, 4)
    assert step["moment"]["settings"].order == "LRUD"
