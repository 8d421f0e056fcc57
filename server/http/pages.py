"""The pages and their routes."""

from functools import partial
from typing import NamedTuple

from flask import Flask, render_template

from sokoscope.server.bootstrap import bootstrap


class Page(NamedTuple):
    path: str
    label: str
    template: str


PAGES = [
    Page("/", "Search", "search.html"),
    Page("/compare", "Compare", "compare.html"),
    Page("/play", "Play", "play.html"),
    Page("/edit", "Edit", "edit.html"),
    Page("/generate", "Generate", "generate.html"),
    Page("/lessons", "Lessons", "lessons.html"),
]
"""In the order of the navigation."""


def register_pages(app: Flask) -> None:
    for path, _, template in PAGES:
        app.add_url_rule(path, template.removesuffix(".html"), partial(_render, template))
    for path in ("/join", "/join/<code>"):  # reached by a room's link, not by the navigation
        app.add_url_rule(path, path, lambda code=None: _render("join.html"))


def _render(template: str) -> str:
    return render_template(template, bootstrap=bootstrap(), pages=PAGES)
