"""The pages, and what they are told at the start."""

from dataclasses import asdict
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple

from flask import Flask, render_template

from sokoscope.server.jobs import generating
from sokoscope.solver import engine
from sokoscope.solver.search.algorithms import ALGORITHM_ALIASES
from sokoscope.solver.search.registry import CHOICES, TECHNIQUES
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.tools.ladder import LADDER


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


def bootstrap() -> dict[str, Any]:
    return {
        "choices": {name: [c.as_dict() for c in menu.values()] for name, menu in CHOICES.items()},
        "techniques": [technique.as_dict() for technique in TECHNIQUES.values()],
        "aliases": ALGORITHM_ALIASES,
        "defaults": asdict(Settings()),
        "ladder": [asdict(rung) for rung in LADDER],
        "generator": generating.form(),
        "compiled": engine.COMPILED,
        "version": version("sokoscope"),
    }
