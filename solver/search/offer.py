"""What a search tells the page about itself, so that the page need not know it by name."""

from typing import Literal

from msgspec import Struct

Landmark = Literal["next-f", "next-pruning", "end"]
FrontierKind = Literal["queue", "stack", "priority queue", "beam", "single node"]


class Offer(Struct, frozen=True, kw_only=True):
    label: str
    description: str
    panels: tuple[str, ...]
    """The tabs that it can fill, by their ids in static/js/explorer/panels/index.js."""
    jumps: dict[Landmark, str]
    """Where it can run to, with the words for each button."""
    questions: tuple[Literal["true-cost", "quiz-next"], ...] = ()
    """Those that not every search can answer."""
    next_steps: dict[str, str] = {}
    """The algorithm that each button of static/js/search/nextsteps.js switches to."""
    stages: tuple[str, ...] = ()
    """The outline in the Method tab, by the keys in static/js/method/introduction.js."""
    frontier: FrontierKind | None = None
    """None if there is no single frontier, or its order is not known."""
    formula: str = ""
    """How f is worked out, such as `g + weight * h`."""
    weights: dict[str, float] = {}
    """What the formula multiplies each of its terms by, in the order of the terms."""
    informed: bool = False
    """Whether its nodes have an h."""
    optimal: bool = False
    """Whether it finishes each value of f before the next, and so proves the minimum."""
    deepens: bool = False
    drops: bool = False
    """Whether nodes may leave its frontier for good, with no expansion."""
    best_child_first: bool = False
    recorded: bool = False
    """Whether another program took the steps, so that its method and its rules are not known."""
    inferred: bool = False
    """Whether the frontier is worked out, because the record does not say what was kept."""
