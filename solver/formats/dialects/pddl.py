"""A planning problem in the Sokoban domain of the International Planning Competition."""

import re

from sokoscope.solver.errors import FileError
from sokoscope.solver.formats.dialects.grid import drawn
from sokoscope.solver.model.level import Cell
from sokoscope.solver.model.limits import MAX_SIDE

_PROBLEM = re.compile(r"\(\s*+define\s*+\(\s*+problem\s++([^\s()]++)", re.IGNORECASE)
_DRAWN_ROW = re.compile(r"\n *+;++([-_ @+$*.]*+#[-_ #@+$*.]*+);*+(?=\n)")
_COMMENT = re.compile(r";.*+")
_FACT = re.compile(r"\(\s*+(at|clear|is-goal|move-dir)\s([^()]*+)\)")
_SQUARE = re.compile(r"pos[-_]([0-9]{1,3})[-_]([0-9]{1,3})")
_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def from_pddl(text: str) -> str | None:
    """The facts are what a planner solves, so they outrank the drawing in the comments."""
    if not (problem := _PROBLEM.search(text)):
        return None
    start = _COMMENT.sub("", text).lower().partition("(:init")[2].partition("(:goal")[0]
    facts = _FACT.findall(start)
    board = (
        _from_facts(facts, column_first=True)
        or _from_facts(facts, column_first=False)
        or "\n".join(_DRAWN_ROW.findall(text))
    )
    if not board:
        raise FileError(
            "the PDDL problem has no board drawn in its comments, and its facts are not those of "
            "a grid (at, clear, IS-GOAL and MOVE-DIR, on squares such as pos-1-2)",
            code="pddl_not_grid",
        )
    return f"\n{board}\nTitle: {problem[1]}\n"


def _from_facts(facts: list[tuple[str, str]], *, column_first: bool) -> str | None:
    """None unless the moves that the facts allow are exactly those of the board."""
    named: dict[str, set[Cell]] = {"player": set(), "box": set(), "clear": set(), "is-goal": set()}
    moves = set()
    for name, terms in facts:
        pairs = [(int(a), int(b)) for a, b in _SQUARE.findall(terms)]
        squares = [(b, a) for a, b in pairs] if column_first else pairs
        if name == "move-dir":
            moves.add((*squares, terms.strip().rpartition("-")[2]))
        elif name == "at":
            named["player" if "player" in terms else "box"].update(squares)
        else:
            named[name].update(squares)
    floor = named["player"] | named["box"] | named["clear"]
    steps = {
        ((y, x), (y + down, x + right), direction)
        for y, x in floor
        for direction, (down, right) in _STEPS.items()
        if (y + down, x + right) in floor
    }
    if len(named["player"]) != 1 or not moves or moves != steps or max(map(max, floor)) > MAX_SIDE:
        return None
    rows, columns = (range(min(1, *axis), max(axis) + 2) for axis in zip(*floor, strict=True))
    walls = {(y, x) for y in rows for x in columns} - floor
    [player] = named["player"]
    return drawn(
        rows, columns, walls=walls, boxes=named["box"], goals=named["is-goal"], player=player
    )
