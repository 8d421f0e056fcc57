"""The rules of a search in words: all that a student needs to get the key's answers."""

from collections.abc import Iterator

from sokoscope.server.worksheets.document import Paragraph
from sokoscope.server.worksheets.working import Working, textbook_algorithm
from sokoscope.solver.search.recipe import TextbookAlgorithm
from sokoscope.solver.search.settings import Settings

_GAME = (
    "The player walks up, down, left or right over free squares, and pushes a box by walking into "
    "it, if the square beyond holds no wall or box. Boxes are never pulled. A node is a goal when "
    "every box is on a goal square. r2c3 is row 2, column 3."
)
_STATES = {
    "region": "A state is the boxes' squares and the area that the player can walk to. Where the "
    "player stands within that area does not matter.",
    "boxes": "A state is the boxes' squares alone, wherever the player is.",
}
_EXACT_STATE = "A state is the boxes' squares and the player's square."
_PUSH_DISTANCE = (
    "A box's distance to a goal is the fewest pushes that take it there with no other box on the "
    "board, if the player may jump to any floor square. It is infinite if there is no way."
)
_HEURISTICS = {
    "zero": "h is always 0.",
    "misplaced": "h is the number of boxes that are not on a goal.",
    "manhattan": "h is the sum, over the boxes, of the rows plus the columns from the box to its "
    "nearest goal, ignoring walls and other boxes. Two boxes may count the same goal.",
    "push-distance": "h is the sum, over the boxes, of the distance to the nearest goal. Two "
    f"boxes may count the same goal. {_PUSH_DISTANCE}",
    "matching": "h is the least total distance over all ways to give each box a goal of its own. "
    f"{_PUSH_DISTANCE}",
    "greedy-matching": "List the boxes and the goals in reading order. Each box in turn takes the "
    "nearest goal not yet taken, or of equals the first listed, and that goal swaps places in the "
    f"list with the first goal not yet taken. h is the sum of those distances. {_PUSH_DISTANCE}",
}
_PRUNINGS = {
    "corner": "The pushed box is off goal, with walls on two adjacent sides.",
    "dead-square": "The pushed box is on a dead square, from which it can reach no goal.",
    "wall-pair": "The pushed box and another are side by side, each has a wall on a side across "
    "their line, and at least one is off goal.",
    "square": "The pushed box is in a 2 x 2 block of boxes and walls that has a box off goal.",
    "freeze": "Take away, again and again, any box that has two free squares on opposite sides, "
    "not both dead. The pushed box is left, and it or a box left in its cluster is off goal.",
    "matching": "The boxes cannot each be given a goal of their own that they could reach if alone "
    "on the board, with a player who may jump to any floor square.",
}
_USE_DEAD_SQUARES = {"dead-square", "freeze"}
_TIES = {
    "low-h": "In a tie, the lowest h goes first, and then the lowest number.",
    "fifo": "In a tie, the lowest number goes first.",
    "lifo": "In a tie, the highest number goes first.",
}


def square_name(square: int, width: int) -> str:
    return f"r{square // width + 1}c{square % width + 1}"


def marks_dead_squares(settings: Settings) -> bool:
    return not _USE_DEAD_SQUARES.isdisjoint(settings.rules)


def rules_of(working: Working) -> Iterator[Paragraph]:
    settings = working.settings
    algorithm = textbook_algorithm(settings)
    yield Paragraph(_GAME, "Sokoban.")
    yield Paragraph(" ".join(_successors(settings)), "Successors.")
    yield Paragraph(" ".join(_names(settings)), "Names.")
    yield Paragraph(" ".join(_scores(settings, algorithm)), "Scores.")
    yield Paragraph(" ".join(_frontier(settings, algorithm)), "Frontier.")
    if algorithm.deepens:
        yield Paragraph(" ".join(_rounds(algorithm)), "Rounds.")
    yield Paragraph(_goal_test(settings), "Goal test.")
    yield from _prunings(working)
    yield Paragraph(" ".join(_duplicates(settings, algorithm)), "Duplicates.")


def _successors(settings: Settings) -> Iterator[str]:
    directions = ", ".join(settings.directions)
    if settings.state == "steps":
        yield "A successor is one move of the player, which may push a box."
        yield f"List the moves in this order: {directions}."
        return
    yield "A successor is one push, by one square, that the player can walk to and make."
    yield "The player ends where the box stood."
    if settings.order_by == "box":
        yield f"Take the boxes in reading order, and push each in this order: {directions}."
    else:
        yield f"Take the directions in this order: {directions}."
        yield "For each, take the boxes in reading order."
    yield "Reading order is row by row, left to right, as the boxes stand in that node."


def _names(settings: Settings) -> Iterator[str]:
    yield (
        "The start is n0. Every successor takes the next name, n1, n2 and so on, even if it is "
        "then pruned or dropped. The move r2c3 left pushes the box that stands on r2c3 to r2c2."
    )
    if settings.state == "steps":
        yield "The move walk r2c3 left takes the player from r2c3 to r2c2, with no push."
    yield "In a frontier, n4(5) is the node n4 with f = 5."


def _scores(settings: Settings, algorithm: TextbookAlgorithm) -> Iterator[str]:
    if settings.cost == "pushes":
        yield "g is the number of pushes from the start; walking is free."
    else:
        yield "g is the number of the player's moves from the start, by the shortest walks."
        yield "A push is one move."
    if algorithm.informed:
        yield _HEURISTICS.get(settings.heuristic_choice.name, settings.heuristic_choice.description)
    if algorithm.formula == "depth":
        yield "f is the node's depth in the tree, which is 0 for the start."
    else:
        yield f"f = {algorithm.formula.replace('weight', f'{settings.weight:g}')}."


def _frontier(settings: Settings, algorithm: TextbookAlgorithm) -> Iterator[str]:
    yield "It begins with the start alone. A step takes its first node and expands it."
    ties = _TIES[settings.ties if algorithm.informed else "fifo"]
    match algorithm.frontier:
        case "queue":
            yield "It is a queue: successors join at the back, in the order of their numbers."
        case "priority queue":
            yield "The node with the lowest f is first."
            yield ties
        case "stack":
            yield "It is a stack: a node's successors go in front of all older nodes."
            yield from _siblings(settings, algorithm)
        case "beam":
            yield "The shallowest nodes are first, and of those the one with the lowest f."
            yield ties
            yield (
                f"The beam's width is {settings.beam_width}: after each step, of the nodes at the "
                "successors' depth, keep only the first so many."
            )
        case "single node":
            yield "The node with the lowest h is first."
            yield _TIES["lifo" if settings.ties == "lifo" else "fifo"]
            yield (
                "After each step, keep only the first node, and only if its h is lower than its "
                "parent's. There are no restarts."
            )
    if algorithm.narrow:
        yield "Drop the others, say which they are, and treat them as if they had never joined."
    if settings.depth_limit:
        yield (
            f"A node at depth {settings.depth_limit} that is no goal is removed when it comes "
            "first, which is not a step."
        )
    if not algorithm.deepens:
        yield "If the frontier is empty, the search ends with no goal."


def _siblings(settings: Settings, algorithm: TextbookAlgorithm) -> Iterator[str]:
    newest = settings.ties == "lifo" if algorithm.informed else settings.child == "last"
    if algorithm.informed and (algorithm.best_child_first or settings.ties == "low-h"):
        yield "Among themselves, the lowest h goes first."
        yield _TIES["lifo" if newest else "fifo"]
    elif newest:
        yield "Among themselves, the highest number goes first."
    else:
        yield "Among themselves, the lowest number goes first."


def _rounds(algorithm: TextbookAlgorithm) -> Iterator[str]:
    if algorithm.formula == "depth":
        yield (
            "Each round has a threshold: 0 for the first, then 1, 2 and so on. A node at that "
            "depth that is no goal is removed when it comes first, which is not a step."
        )
    else:
        yield (
            "Each round has a threshold, which at first is the start's f. A node with a higher f "
            "is removed when it comes first, with no goal test, and that is not a step. The "
            "lowest f so removed is the next threshold."
        )
    yield (
        "When the frontier is empty, forget all nodes and begin the next round from the start, "
        "which takes the next name. If the threshold removed no node with a finite f, the search "
        "ends instead, with no goal."
    )


def _goal_test(settings: Settings) -> str:
    if settings.goal_test == "generated":
        return (
            "Test each successor as it joins the frontier. At the first goal, stop, and list no "
            "more successors."
        )
    return (
        "Test a node when it is taken from the frontier. If it is a goal, stop: it is not expanded."
    )


def _prunings(working: Working) -> Iterator[Paragraph]:
    rules = working.settings.rules
    yield Paragraph(
        "Prune a successor if a rule below applies, and name the first that does. It gets no "
        "scores and does not join the frontier."
        if rules
        else "None: keep a successor even if it can never be solved.",
        "Pruning.",
    )
    for rule in rules:
        yield Paragraph(_PRUNINGS.get(rule) or _given(working, rule), f"Rule {rule}.")


def _given(working: Working, rule: str) -> str:
    """A rule that is itself a search is not for working by hand, so its verdicts are given."""
    width = working.level.width
    positions = dict.fromkeys(
        f"the push {successor.direction} from {square_name(successor.source, width)}, with the "
        f"boxes on {', '.join(square_name(box, width) for box in step.node.boxes)}"
        for step in working.steps
        for successor in step.successors
        if successor.rule == rule
    )
    if not positions:
        return "It prunes nothing on this sheet."
    return f"It is too long to work by hand. Here it prunes only {'; and '.join(positions)}."


def _duplicates(settings: Settings, algorithm: TextbookAlgorithm) -> Iterator[str]:
    if settings.search == "tree" and algorithm.frontier != "stack":
        yield "This is a tree search, so there are none: every successor that is not pruned is new."
        return
    yield _STATES.get(settings.state_choice.name, _EXACT_STATE)
    yield "Boxes are all alike."
    if settings.search == "tree":
        yield (
            "A successor that is not pruned is a duplicate, and is dropped, if a node on its own "
            "path from the start has its state."
        )
    else:
        yield (
            "A successor that is not pruned is a duplicate, and is dropped, if a node that has "
            "joined the frontier, now or before, has its state."
        )
        if algorithm.reopens or (settings.depth_limit and not algorithm.narrow):
            score = "f" if algorithm.formula == "depth" else "g"
            yield (
                f"But if its {score} is lower than that of every such node, it is cheaper: it "
                "joins the frontier, and the older node leaves."
            )
    yield "Any other is new, and joins the frontier. Say which node a duplicate repeats."
