"""What a search did with a position, or with the nearest ancestor of it that it generated."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from sokoscope.solver.search.inspect.debugging.ancestors import Ancestors
from sokoscope.solver.search.snapshot import Node

AncestorFate = Literal["waiting", "goal", "left-out", "pruned", "expanded", "merged"]
"""Of ancestors that are equally near, the one whose fate comes first here explains most.

waiting    it is in the frontier
goal       the search ended at it
left-out   it left the frontier unexpanded: by a threshold, the depth limit, a beam or a restart
pruned     by `rule`
expanded   but without the next push, which a trace leaves out or an early goal test cut short
merged     with `twin`, which is another state unless the state key is right
"""


class Sighting(Struct, frozen=True, kw_only=True):
    fate: AncestorFate
    node: Node
    step: int
    """The one that generated it."""
    pushes: list[tuple[int, int]]
    """(source, target) for each push from it to the position. With none it is the position,
    where it was first generated, and its fate tells nothing."""
    threshold: float | None = None
    """Of its round."""
    rule: Annotated[str, Meta(max_length=2000)] | None = None
    twin: int | None = None


def most_telling(fates: Iterable[str]) -> AncestorFate:
    order: tuple[AncestorFate, ...] = get_args(AncestorFate)
    present = set(fates)
    return next(fate for fate in order if fate in present)


def pushes_from(entry: int, ancestors: Ancestors) -> list[tuple[int, int]]:
    shown = ancestors.board.shown
    return [(shown(source), shown(target)) for source, target in ancestors.pushes_from(entry)]
