"""What a search can be run until. Its text form is what the page sends and remembers."""

import math
from typing import Literal

from msgspec import Struct

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.deadline import Deadline
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.errors import SokoscopeError
from sokoscope.solver.model.level import BOXES, Level, cells, inside
from sokoscope.solver.search.inspect.debugging.ancestors import Ancestors
from sokoscope.solver.search.inspect.debugging.tripwire import Tripwire

BreakpointKind = Literal["box", "rule", "f", "depth", "reopened", "position"]


class BreakpointError(SokoscopeError):
    """It makes no sense, or the search does not have the facts that it needs."""


class Breakpoint(Struct, frozen=True):
    """Squares are as in `snapshot`. The texts, and the step that meets each, are:

    box 23              a successor pushes a box onto square 23, whatever its verdict
    rule freeze         a successor is pruned by that rule or, if none is named, by any
    f 12, depth 12      the node that is expanded has more than that
    reopened            a successor is a cheaper path to a state that has been expanded
    position 8 23 24    a successor has boxes on 23 and 24, and its player can walk to 8
    """

    kind: BreakpointKind
    squares: tuple[int, ...] = ()
    rule: str = ""
    value: float = 0

    @classmethod
    def read(cls, text: str, level: Level) -> "Breakpoint":
        kind, _, rest = text.partition(" ")
        try:
            match kind:
                case "box":
                    return cls(kind, _on_floor([int(rest)], level))
                case "position":
                    return cls(kind, _position([*map(int, rest.split())], level))
                case "f" | "depth" if math.isfinite(float(rest)):
                    return cls(kind, value=float(rest))
                case "rule" | "reopened":
                    return cls(kind, rule=rest)
        except SokoscopeError:
            raise
        except ValueError:
            pass
        raise BreakpointError(
            "The breakpoint {text!r} makes no sense.", code="malformed_breakpoint", text=text[:40]
        )

    def tripwire(self, level: Level, board: Board) -> Tripwire:
        """Whoever knows the search's numbers for rules sets its `rules`."""
        square = board.square(divmod(self.squares[0], level.width)) if self.squares else 0
        position = self.ancestors(level) if self.kind == "position" else None
        return Tripwire(self.kind, square, self.value, position)

    def means_rule(self, rule: str) -> bool:
        return self.rule in ("", rule)

    def ancestors(self, level: Level) -> Ancestors:
        """A table that holds only the position, in memory of its own."""
        board = Board(level, Arena(), Deadline(math.inf))
        player, *boxes = (board.square(divmod(square, level.width)) for square in self.squares)
        return Ancestors(board, sorted(boxes), player)


def _on_floor(squares: list[int], level: Level) -> tuple[int, ...]:
    floor = inside(level)
    for row, column in (divmod(square, level.width) for square in squares):
        if (row, column) not in floor:
            raise BreakpointError(
                "Row {row}, column {column} is not floor that the player can get to.",
                code="breakpoint_off_floor",
                row=row + 1,
                column=column + 1,
            )
    return tuple(squares)


def _position(squares: list[int], level: Level) -> tuple[int, ...]:
    boxes = len(inside(level).intersection(cells(level, BOXES)))
    if not len(squares) == len(set(squares)) == boxes + 1:
        raise BreakpointError(
            "A position of this level has the player and {count:boxes}, each on its own square.",
            code="breakpoint_pieces",
            count=boxes,
        )
    return _on_floor(squares, level)
