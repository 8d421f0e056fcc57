"""One moment of a search, as plain data.

A square is `row * level.width + column`, counting from 0. An `h` or `f` of None is infinite,
or was never worked out: the algorithm is uninformed, or the push was pruned. Each is an int
when it is whole, as every built-in estimate is.
"""

from typing import Literal

from msgspec import Struct

from sokoscope.solver.model.rules import DirectionName
from sokoscope.solver.search.insight import Insight

Status = Literal["searching", "solved", "unsolvable", "limit"]
Verdict = Literal["new", "cheaper", "duplicate", "pruned"]


class Node(Struct, frozen=True):
    id: int
    """Nodes and successors are numbered as they are generated. The first start node is 0."""
    boxes: list[int]
    """In reading order. Boxes that are walled off from the player are left out."""
    player: int
    depth: int
    g: int
    h: float | None
    f: float | None
    """What the algorithm ranks or bounds the node by: g + h, g + weight * h, h, g or depth."""


class Successor(Struct, frozen=True):
    id: int
    source: int
    """Where the box stood or, for a step that pushes nothing, the player."""
    target: int
    direction: DirectionName
    pushed: bool
    verdict: Verdict
    g: int
    h: float | None
    f: float | None
    twin: int | None
    """For `duplicate` and `cheaper`, the id of the earlier node with the same state."""
    rule: str | None
    """For `pruned`, the rule that fired."""
    culprits: list[int]
    """For `pruned`, the squares of the guilty boxes and walls, after the push."""


class Counters(Struct, frozen=True):
    expanded: int
    generated: int
    new: int
    cheaper: int
    duplicate: int
    pruned: dict[str, int]
    """By rule, for each rule in use."""
    frontier: int
    stored: int


class Climb(Struct, frozen=True):
    restart: int
    """0 during the first climb."""
    walk: int
    """How many random moves this climb begins with."""


class Snapshot(Struct, frozen=True):
    """Step N shows the Nth expanded node and its successors; step 0 shows the start.

    Finding the goal expands nothing: the step stays, `status` turns `solved`, and `node` is the
    goal, with no successors.
    """

    step: int
    status: Status
    algorithm: str
    weight: float
    """What h is multiplied by in f."""
    threshold: float | None
    """The bound of the current round of `iddfs` or `idastar`."""
    node: Node
    reachable: list[int]
    successors: list[Successor]
    """Empty for the strong algorithms, which work out a successor only when they come to it."""
    counters: Counters
    lower_bound: int | None
    insight: Insight | None = None
    """For the strong algorithms, from step 1 on. Its fields are not public, and may change."""
    early_goal: int | None = None
    """The id of the goal, once `goal_test="generated"` has found it: the step's last successor."""
    dropped: list[int] = []
    """The ids of the nodes, new or waiting, that `beam` or `hill-climbing` gave up at this step."""
    climb: Climb | None = None
    """For `hill-climbing`."""
