"""An estimate of how hard people find a level. docs/generator.md gives the reasons."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from sokoscope.solver.engine.board import Board
from sokoscope.solver.level import Cell
from sokoscope.solver.solution import Push, push_cells

CEILINGS = {"easy": 6.0, "medium": 10.0, "hard": math.inf}
"""The highest score that has each label."""


class Part(Struct, frozen=True):
    name: str
    label: str
    value: float
    points: float


class Difficulty(Struct, frozen=True):
    score: float
    label: str
    parts: list[Part]
    rough: bool
    """True if the shortest solutions could not be counted, so that some other one was read."""


def estimate(board: Board, pushes: Sequence[Push], solutions: int | None) -> Difficulty:
    """From a solution and, if it is known, the number of shortest ones."""
    turns = box_turns(pushes)
    parts = [
        _part("interleaving", "Interleaving of boxes", interleaving(turns)),
        _part("box_changes", "Changes of box", max(len(turns) - 1, 0)),
        _part("pushes_away", "Pushes away from goals", _pushes_away(board, pushes)),
    ]
    if solutions:
        # Each doubling of the solutions is one push at which either of two choices will do.
        narrowness = len(pushes) / (1 + math.log2(solutions))
        parts.append(_part("narrowness", "Pushes for each free choice", narrowness))
    score = round(sum(part.points for part in parts), 1)
    label = next(label for label, ceiling in CEILINGS.items() if score <= ceiling)
    return Difficulty(score, label, parts, rough=not solutions)


def box_turns(pushes: Sequence[Push]) -> list[int]:
    """The boxes in the order in which they are worked on, numbered by their first push."""
    standing: dict[Cell, int] = {}
    pushed = []
    for push in pushes:
        before, after = push_cells(push)
        standing[after] = box = standing.pop(before, len(standing))
        pushed.append(box)
    return [box for box, _ in groupby(pushed)]


def _part(name: str, label: str, value: float) -> Part:
    # Rounded, so that the last bit of a machine's logarithm decides nothing.
    return Part(name, label, round(value, 1), round(math.log2(1 + value), 1))


def interleaving(turns: list[int]) -> float:
    """How often a box is taken up again after work on its closest partner, on average."""
    returns: defaultdict[int, Counter[int]] = defaultdict(Counter)
    last_turn: dict[int, int] = {}
    for turn, box in enumerate(turns):
        if box in last_turn:
            returns[box].update(set(turns[last_turn[box] + 1 : turn]))
        last_turn[box] = turn
    return sum(max(partners.values()) for partners in returns.values()) / max(len(last_turn), 1)


def _pushes_away(board: Board, pushes: Sequence[Push]) -> int:
    to_goal = {square: distance for square, _, distance in board.live_squares()}
    moved = (map(board.square, push_cells(push)) for push in pushes)
    return sum(to_goal[after] > to_goal[before] for before, after in moved)
