"""`sokoscope generate`."""

from collections.abc import Callable
from typing import Any

import click

from sokoscope.server.commands.base import Command
from sokoscope.server.commands.inputs import json_option
from sokoscope.server.commands.output import echo_document, echo_json, warn
from sokoscope.solver.engine import COMPILED
from sokoscope.solver.formats import Collection, write
from sokoscope.solver.tools.analysis.difficulty import CEILINGS
from sokoscope.solver.tools.generator.recipe import RANGES, Recipe, random_seed
from sokoscope.solver.tools.generator.series import generate


def _number(name: str, summary: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    low, high = RANGES[name]
    default = getattr(Recipe(), name)
    return click.option(
        f"--{name}", default=default, show_default=True, help=f"{summary}, {low} to {high}."
    )


@click.command("generate", cls=Command)
@_number("width", "Squares across, outer walls included")
@_number("height", "Squares down, outer walls included")
@_number("boxes", "How many boxes")
@_number("empty", "The share of the inside that is floor")
@click.option(
    "--difficulty",
    type=click.Choice(list(CEILINGS)),
    default=Recipe().difficulty,
    show_default=True,
    help="What to aim for.",
)
@_number("count", "How many levels")
@click.option("--seed", type=int, help="The same seed gives the same levels.  [default: random]")
@json_option
def command(seed: int | None, as_json: bool, **flags: Any) -> None:
    """Make new levels, and print them as XSB with their solutions."""
    recipe = Recipe(seed=random_seed() if seed is None else seed, **flags)
    recipe.check()
    if not COMPILED:
        warn("the engine is not compiled, so each level may take minutes")
    for draft in generate(recipe):
        if not (draft and draft.final):
            continue
        if shortfall := draft.shortfall(recipe.difficulty):
            warn(shortfall)
        if as_json:
            echo_json({**draft.as_dict(), "seed": recipe.seed})
        else:
            notes = (recipe.credit,) if draft.number == 1 else ()
            echo_document(write(Collection((draft.level,), notes=notes), "xsb").text + "\n")
