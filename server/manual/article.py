"""A Markdown file of the manual as HTML, with the anchors that GitHub gives it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.anchors import anchors_plugin

from sokoscope.server.manual.programs import as_typed


class Section(NamedTuple):
    anchor: str
    title: str


class Article(NamedTuple):
    title: str
    sections: list[Section]
    html: str


class _Renderer(RendererHTML):
    """What is too wide for a phone scrolls in a box of its own, which the keyboard can reach."""

    def table_open(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return '<div class="wide" tabindex="0"><table>'

    def table_close(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return "</table></div>"

    def fence(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        block = super().fence(tokens, idx, options, env)
        return block.replace("<pre>", '<pre class="wide" tabindex="0">', 1)


_PARSER = MarkdownIt("commonmark", {"html": False}, renderer_cls=_Renderer).enable("table")
_PARSER.use(anchors_plugin, max_level=6)
_SHELL = ("", "sh", "console", "text")


@lru_cache(maxsize=128)
def read_article(source: str, spell: Callable[[str], str]) -> Article:
    """`spell` gives what the reader types for a program's name."""
    tokens = _PARSER.parse(source)
    title, sections = "", []
    for node in SyntaxTreeNode(tokens).walk(include_self=False):
        if node.tag == "h1":
            title = _words(node)
        elif node.tag == "h2":
            sections.append(Section(str(node.attrs["id"]), _words(node)))
        elif node.tag in ("th", "td") and node.attrs:  # the pages' policy allows no style attribute
            node.attrs["class"] = str(node.attrs.pop("style")).removeprefix("text-align:")
        elif node.token and _may_hold_commands(node):
            node.token.content = as_typed(node.content, spell)
    return Article(title, sections, _PARSER.renderer.render(tokens, _PARSER.options, {}))


def _may_hold_commands(node: SyntaxTreeNode) -> bool:
    return node.type == "code_inline" or (node.type == "fence" and node.info in _SHELL)


def _words(heading: SyntaxTreeNode) -> str:
    return "".join(node.content for node in heading.walk() if node.type in ("text", "code_inline"))
