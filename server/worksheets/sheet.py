"""The question and the key of a search that has been worked."""

from collections.abc import Iterator
from itertools import count

from sokoscope.server.worksheets.document import (
    Block,
    Branch,
    Diagram,
    Entry,
    Headline,
    Outline,
    Paragraph,
    StepTable,
)
from sokoscope.server.worksheets.plain import board_lines
from sokoscope.server.worksheets.rules import marks_dead_squares, rules_of, square_name
from sokoscope.server.worksheets.working import Working, textbook_algorithm
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.snapshot import Node, Successor
from sokoscope.solver.text import counted, node_name
from sokoscope.solver.tools.comparison import settings_read

_COLUMNS = {
    "Step": 0.06,
    "Node and its move": 0.12,
    "Board": 0.15,
    "g": 0.04,
    "h": 0.04,
    "f": 0.05,
    "Successors and verdicts": 0.36,
    "Frontier after, in order (f)": 0.18,
}
_DEEPEST_DRAWN = 6
_ALWAYS_STATED = ("algorithm", "heuristic", "prune")
_NOT_STATED = ("time_limit", "memory_limit", "node_limit", "restarts", "seed")


def question(working: Working, most_steps: int = 0) -> list[Block]:
    """`most_steps` gives several questions tables of one length, which then tells nothing."""
    settings, start, steps = working.settings, working.steps[0].node, len(working.steps)
    dead = working.dead if marks_dead_squares(settings) else []
    if working.result:
        rows = max(most_steps, steps) + 2
        extent = "Go on until it ends. A goal gets a row of its own. You may not need every row."
    else:
        rows = steps
        extent = f"Stop after {counted(steps, 'steps')}, although the search goes on."
    columns = _columns(settings, "Board")
    blank: list[list[Entry]] = [[str(n + 1), *[""] * (len(columns) - 1)] for n in range(rows)]
    return [
        Headline(_title("Question", working), starts_page=True),
        Paragraph(
            f"Run {textbook_algorithm(settings).label} on this board by hand. {extent} For "
            "each step, give the node taken, with its move and its scores; each successor, with "
            "its move, its verdict and, if it joins the frontier, its scores; and the frontier "
            "afterwards, first node first."
        ),
        Diagram(
            working.board(start.boxes, start.player),
            [divmod(square, working.level.width) for square in dead],
        ),
        Headline("Rules"),
        *rules_of(working),
        Headline(_title("Your steps", working), starts_page=True),
        Paragraph("_" * 40, "Name:"),
        StepTable(columns, blank, room=max(22, 9 * len(start.boxes))),
    ]


def key(working: Working) -> list[Block]:
    start = working.steps[0].node
    level = "|".join(board_lines(working.board(start.boxes, start.player)))
    return [
        Headline(_title("Key", working), starts_page=True),
        Paragraph(level, "Level:"),
        Paragraph(_flags(working.settings), "Settings:"),
        StepTable(_columns(working.settings), list(_rows(working))),
        Paragraph(_ending(working), "Result."),
        Headline("The tree"),
        Paragraph("Each node has its f, and the step that expanded it. A solution is in bold."),
        *_trees(working),
    ]


def _title(part: str, working: Working) -> str:
    return f"{part}: {working.level.title}" if working.level.title else part


def _flags(settings: Settings) -> str:
    chosen, usual = settings.as_dict(), Settings().as_dict()
    return " ".join(
        f"--{name.replace('_', '-')} {chosen[name]}"
        for name in settings_read(settings)
        if name in _ALWAYS_STATED or (chosen[name] != usual[name] and name not in _NOT_STATED)
    )


def _columns(settings: Settings, *without: str) -> dict[str, float]:
    if not textbook_algorithm(settings).informed:
        without += ("h",)
    shares = {name: share for name, share in _COLUMNS.items() if name not in without}
    return {name: share / sum(shares.values()) for name, share in shares.items()}


def _score(value: float | None) -> str:
    return "\N{INFINITY}" if value is None else f"{value:g}"


def _move(successor: Successor, width: int) -> str:
    walk = "" if successor.pushed else "walk "
    return f"{walk}{square_name(successor.source, width)} {successor.direction}"


def _rows(working: Working) -> Iterator[list[Entry]]:
    width, informed = working.level.width, textbook_algorithm(working.settings).informed
    moves = {successor.id: _move(successor, width) for successor in working.successors}

    def taken(node: Node, *notes: str) -> list[Entry]:
        scores = (node.g, node.h, node.f) if informed else (node.g, node.f)
        name = [node_name(node.id), moves.get(node.id, "start"), *notes]
        return [name, working.board(node.boxes, node.player), *map(_score, scores)]

    for number, (node, successors, frontier, threshold, dropped) in enumerate(working.steps, 1):
        bound = [] if threshold is None else [f"threshold {_score(threshold)}"]
        verdicts = [f"{node_name(s.id)} {moves[s.id]}: {_verdict(s, informed)}" for s in successors]
        if dropped:
            verdicts.append(f"Dropped: {', '.join(map(node_name, dropped))}")
        waiting = ", ".join(f"{node_name(one.id)}({_score(one.f)})" for one in frontier)
        yield [str(number), *taken(node, *bound), verdicts or "none", waiting or "empty"]
    if working.goal:
        yield ["Goal", *taken(working.goal), "Not expanded.", ""]


def _verdict(successor: Successor, informed: bool) -> str:
    if successor.rule:
        return f"pruned, {successor.rule}"
    twin = node_name(successor.twin or 0)
    if successor.verdict == "duplicate":
        return f"duplicate of {twin}"
    verdict = "new" if successor.verdict == "new" else f"cheaper than {twin}"
    h = f" h={_score(successor.h)}" if informed else ""
    return f"{verdict}, g={successor.g}{h} f={_score(successor.f)}"


def _ending(working: Working) -> str:
    steps = counted(len(working.steps), "steps")
    if not working.result:
        return f"The search is cut after {steps}, as the question says. It has found no goal yet."
    if not working.goal:
        return f"The search ends after {steps}. {working.result.message}"
    path = ", ".join(map(node_name, working.path))
    return (
        f"After {steps}, the path to the goal is {path}, with g = {working.goal.g}. "
        f"{working.result.message}"
    )


def _trees(working: Working) -> Iterator[Outline]:
    """One for each round, and one for each branch that would run off the page."""
    children = {step.node.id: step.successors for step in working.steps}
    fates = {step.node.id: f"step {number}" for number, step in enumerate(working.steps, 1)}
    fates |= {node: "dropped" for step in working.steps for node in step.dropped}
    if working.goal:
        fates[working.goal.id] = "goal"
    roots: list[Node | Successor] = [step.node for step in working.steps if step.node.depth == 0]

    def label(node: Node | Successor) -> str:
        name = node_name(node.id)
        if isinstance(node, Successor) and node.verdict == "duplicate":
            return f"{name} same as {node_name(node.twin or 0)}"
        if isinstance(node, Successor) and node.rule:
            return f"{name} pruned"
        return f"{name} f={_score(node.f)} {fates.get(node.id, '')}".strip()

    def below(parent: int, depth: int, line: int, lines: Iterator[int]) -> Iterator[Branch]:
        for place, child in enumerate(children.get(parent, ())):
            own, right = next(lines) if place else line, child.id in working.path
            if depth == _DEEPEST_DRAWN and children.get(child.id):
                roots.append(child)
                yield Branch(f"{node_name(child.id)} see below", depth, own, line, right)
            else:
                yield Branch(label(child), depth, own, line, right)
                yield from below(child.id, depth + 1, own, lines)

    for root in roots:
        top = Branch(label(root), 0, 0, None, root.id in working.path)
        yield Outline([top, *below(root.id, 1, 0, count(1))])
