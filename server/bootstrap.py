"""What a page is told at the start, whether it is served or exported."""

from dataclasses import asdict
from importlib.metadata import version
from typing import Any

import msgspec

from sokoscope.solver import engine
from sokoscope.solver.search.algorithms import ALGORITHM_ALIASES
from sokoscope.solver.search.registry import CHOICES, TECHNIQUES
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.tools.analysis.difficulty import CEILINGS
from sokoscope.solver.tools.generator.recipe import RANGES, Recipe
from sokoscope.solver.tools.ladder import LADDER

MAX_GENERATED = 50


def bootstrap() -> dict[str, Any]:
    return {
        "choices": {name: [c.as_dict() for c in menu.values()] for name, menu in CHOICES.items()},
        "techniques": [technique.as_dict() for technique in TECHNIQUES.values()],
        "aliases": ALGORITHM_ALIASES,
        "defaults": asdict(Settings()),
        "ladder": [asdict(rung) for rung in LADDER],
        "generator": _generator_form(),
        "compiled": engine.COMPILED,
        "version": version("sokoscope"),
    }


def _generator_form() -> dict[str, Any]:
    """What the page's settings may be."""
    return {
        "defaults": msgspec.structs.asdict(Recipe()),
        "ranges": RANGES,
        "difficulties": list(CEILINGS),
        "most_at_once": MAX_GENERATED,
    }
