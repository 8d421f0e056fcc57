"""Every choice that a search setting offers. Help, menus, validation and tests all read this."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from sokoscope.solver.engine.context import Context
from sokoscope.solver.engine.deadlocks.base import Rule
from sokoscope.solver.engine.deadlocks.corral import Corral
from sokoscope.solver.engine.deadlocks.freeze import Freeze
from sokoscope.solver.engine.deadlocks.no_matching import NoMatching
from sokoscope.solver.engine.deadlocks.patterns import Block, Corner, DeadSquare, WallPair
from sokoscope.solver.engine.heuristics.base import Heuristic
from sokoscope.solver.engine.heuristics.matching import GreedyMatching, Matching
from sokoscope.solver.engine.heuristics.per_box import Manhattan, Misplaced, PushDistance


@dataclass(frozen=True)
class Choice:
    name: str
    label: str
    description: str

    def as_dict(self) -> dict[str, object]:
        """What a menu needs to know."""
        return {key: value for key, value in vars(self).items() if not callable(value)}


@dataclass(frozen=True, kw_only=True)
class AlgorithmChoice(Choice):
    frontier: Literal["queue", "stack", "priority queue"]
    informed: bool
    """Whether it reads the heuristic and the tie-break."""
    optimal: bool
    strong: bool = False
    """Whether it chooses its own methods, and so reads only the cost and the limits."""


@dataclass(frozen=True)
class HeuristicChoice(Choice):
    build: Callable[[Context], Heuristic]
    admissible: bool = True
    plugin: bool = False


@dataclass(frozen=True)
class RuleChoice(Choice):
    build: Callable[[Context], Rule]
    plugin: bool = False


_C = TypeVar("_C", bound=Choice)


def _by_name(*choices: _C) -> dict[str, _C]:
    return {choice.name: choice for choice in choices}


def _strong(name: str, label: str, description: str) -> AlgorithmChoice:
    return AlgorithmChoice(
        name,
        label,
        description,
        frontier="priority queue",
        informed=False,
        optimal=name == "optimal",
        strong=True,
    )


ALGORITHMS = _by_name(
    _strong("auto", "Auto", "A proved minimum when that is cheap, else a shortened solution."),
    AlgorithmChoice(
        "bfs",
        "Breadth-first",
        "Takes the oldest node first, so it finishes each depth before the next.",
        frontier="queue",
        informed=False,
        optimal=True,
    ),
    AlgorithmChoice(
        "ucs",
        "Uniform cost",
        "Takes the node with the lowest cost so far, g.",
        frontier="priority queue",
        informed=False,
        optimal=True,
    ),
    AlgorithmChoice(
        "dfs",
        "Depth-first",
        "Takes the newest node first, and backs up only at a dead end.",
        frontier="stack",
        informed=False,
        optimal=False,
    ),
    AlgorithmChoice(
        "iddfs",
        "Iterative deepening",
        "Depth-first down to a threshold, which rises by one each round.",
        frontier="stack",
        informed=False,
        optimal=True,
    ),
    AlgorithmChoice(
        "greedy",
        "Greedy best-first",
        "Takes the node that looks nearest the goal: the lowest h.",
        frontier="priority queue",
        informed=True,
        optimal=False,
    ),
    AlgorithmChoice(
        "greedy-dfs",
        "Greedy depth-first",
        "Depth-first, trying the successor with the lowest h first.",
        frontier="stack",
        informed=True,
        optimal=False,
    ),
    AlgorithmChoice(
        "astar",
        "A*",
        "Takes the node with the lowest f = g + h.",
        frontier="priority queue",
        informed=True,
        optimal=True,
    ),
    AlgorithmChoice(
        "weighted-astar",
        "Weighted A*",
        "A* with h multiplied by a weight: often sooner, perhaps longer.",
        frontier="priority queue",
        informed=True,
        optimal=False,
    ),
    AlgorithmChoice(
        "idastar",
        "IDA*",
        "Depth-first up to a threshold on f = g + h, which rises each round.",
        frontier="stack",
        informed=True,
        optimal=True,
    ),
    _strong(
        "fess", "FESS", "Feature-space search: follows a packing plan, moving a box at a time."
    ),
    _strong("fast", "Fast", "Any solution, soonest: several strong searches take turns."),
    _strong("optimal", "Optimal", "The fewest pushes, with a proof, by every sound trick."),
)

ALGORITHM_ALIASES = {
    "breadth": "bfs",
    "depth": "dfs",
    "greedy-depth": "greedy-dfs",
    "a-star": "astar",
}

HEURISTICS = _by_name(
    HeuristicChoice("zero", "Zero", "No estimate at all.", Heuristic),
    HeuristicChoice(
        "misplaced", "Misplaced boxes", "The number of boxes off their goals.", Misplaced
    ),
    HeuristicChoice(
        "manhattan",
        "Manhattan",
        "Each box's distance to its nearest goal, ignoring walls.",
        Manhattan,
    ),
    HeuristicChoice(
        "push-distance",
        "Push distance",
        "The pushes each box needs, alone, to its nearest goal.",
        PushDistance,
    ),
    HeuristicChoice(
        "matching", "Matching", "The cheapest way to give each box a goal of its own.", Matching
    ),
    HeuristicChoice(
        "greedy-matching",
        "Greedy matching",
        "Each box in turn takes the nearest free goal. Can overestimate.",
        GreedyMatching,
        admissible=False,
    ),
)

# In the order in which they are tried: the first that fires gets the credit.
RULES = _by_name(
    RuleChoice("corner", "Corner", "A box off goal has walls on two adjacent sides.", Corner),
    RuleChoice(
        "dead-square", "Dead square", "A box stands where it can never reach a goal.", DeadSquare
    ),
    RuleChoice(
        "wall-pair", "Wall pair", "Two boxes side by side are each stuck against a wall.", WallPair
    ),
    RuleChoice(
        "square", "2x2 block", "Boxes and walls fill a 2x2 block, with a box off goal.", Block
    ),
    RuleChoice("freeze", "Frozen boxes", "A box off goal can never move again.", Freeze),
    RuleChoice(
        "matching", "No matching", "The boxes cannot each reach a goal of their own.", NoMatching
    ),
    RuleChoice(
        "corral", "Sealed area", "Boxes fence off an area that cannot be opened safely.", Corral
    ),
)

SEARCH_KINDS = _by_name(
    Choice("graph", "Graph search", "Keeps a table of states, and skips those seen before."),
    Choice("tree", "Tree search", "Keeps no table, so it may meet one state many times."),
)

COSTS = _by_name(
    Choice("pushes", "Pushes", "Only pushes count; walking is free."),
    Choice("moves", "Moves", "Every step of the player counts."),
)

STATE_MODELS = _by_name(
    Choice("region", "Player's region", "A state is the boxes and the area the player can reach."),
    Choice("exact", "Player's square", "A state is the boxes and the square the player is on."),
    Choice("steps", "Single steps", "Every step of the player makes a node of its own."),
)

TIES = _by_name(
    Choice("low-h", "Lowest h", "Among equals, the node that looks nearest the goal."),
    Choice("fifo", "Oldest", "Among equals, the node that was found first."),
    Choice("lifo", "Newest", "Among equals, the node that was found last."),
)

TECHNIQUES = _by_name(
    Choice("plan", "Packing plan", "One long search that follows a packing plan."),
    Choice("restarts", "Restarts", "Short searches that each follow a different plan."),
    Choice("halfway", "Halfway targets", "Loosen one end, and head for it from the other."),
    Choice("backward-greedy", "Backward greedy", "Pull the boxes straight toward the start."),
    Choice("frozen-walls", "Frozen walls", "Boxes frozen on goals count as walls."),
    Choice("goal-side", "Goal-side deadlocks", "Pull the boxes out around the frozen ones."),
    Choice("pi-corrals", "PI-corrals", "Deal at once with an area that can only be pushed into."),
    Choice("corral-search", "Corral search", "Try to open each fenced-off area."),
    Choice("connectivity", "Connectivity advisor", "Suggests a move that joins regions."),
    Choice("rooms", "Rooms advisor", "Suggests a move that clears a door."),
    Choice("hotspots", "Hotspots advisor", "Suggests moving a box out of the others' way."),
    Choice("explorer", "Explorer advisor", "Suggests a move that makes a new push possible."),
    Choice("opener", "Opener advisor", "Suggests clearing the next square of the plan."),
    Choice("out-of-plan", "Out-of-plan advisor", "Suggests emptying an area before it is sealed."),
    Choice("forward", "Forward proof", "The proof searches from the start."),
    Choice("backward", "Backward proof", "The proof searches from the goal."),
    Choice("meeting", "Meeting", "The proof's two searches look for each other's positions."),
    Choice("patterns", "Deadlock tables", "Every small group of boxes is solved by itself."),
    Choice("penalties", "Penalties", "Groups that get in each other's way raise the bound."),
    Choice("mirrors", "Mirror images", "The proof skips the reflections of a position."),
    Choice("tunnels", "Tunnels", "Pushes along a tunnel are made as one."),
    Choice("fill-order", "Fill order", "Ties go to positions whose goals are filled in order."),
    Choice("box-changes", "Box changes", "Ties go to lines that keep to one box."),
)
"""What the strong algorithms can be told to do without, to see what each is worth."""

CHOICES: dict[str, list[Choice]] = {
    "algorithm": [*ALGORITHMS.values()],
    "search": [*SEARCH_KINDS.values()],
    "cost": [*COSTS.values()],
    "heuristic": [*HEURISTICS.values()],
    "prune": [*RULES.values()],
    "state": [*STATE_MODELS.values()],
    "ties": [*TIES.values()],
}
"""The choices of each setting, by the setting's name."""

PLUGIN_RULES: dict[str, RuleChoice] = {}
"""Kept out of RULES, which proofs rest on."""


def rule_named(name: str) -> RuleChoice:
    return RULES.get(name) or PLUGIN_RULES[name]


def set_plugins(heuristics: list[HeuristicChoice], rules: list[RuleChoice]) -> None:
    """Offer these after the built-in choices, in place of any before."""
    for name in [name for name, choice in HEURISTICS.items() if choice.plugin]:
        del HEURISTICS[name]
    HEURISTICS.update(_by_name(*heuristics))
    PLUGIN_RULES.clear()
    PLUGIN_RULES.update(_by_name(*rules))
    CHOICES["heuristic"] = [*HEURISTICS.values()]
    CHOICES["prune"] = [*RULES.values(), *rules]
