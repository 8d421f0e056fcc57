"""A level as a search problem, for those who write the search themselves."""

import math
from functools import cached_property
from threading import Lock

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import INFINITE, LETTERS
from sokoscope.solver.engine.context import Context
from sokoscope.solver.engine.deadline import Deadline
from sokoscope.solver.engine.heuristics.base import Heuristic
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.pushes import LegalPushes
from sokoscope.solver.engine.textbook.evaluator import Evaluator
from sokoscope.solver.errors import PositionError
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.position import Position, Square, remember_region
from sokoscope.solver.model.rules import DIRECTION_NAMES
from sokoscope.solver.model.solution import Push
from sokoscope.solver.search.registry import ALL_RULES, HEURISTICS, RULES
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.solving import require_level

WALLED_OFF = "walled-off"
"""The deadlock of every position, if the player can never get to some loose box or empty goal."""


class Problem:
    """The start, the successors and the goal test of a level. An invalid one raises LevelError.

    A position that does not belong to the level raises PositionError.
    """

    def __init__(self, level: Level) -> None:
        require_level(level)
        if level.error:
            raise level.error
        self.level = level
        board = self._board = Board(level, Arena(), Deadline(math.inf))
        # The board's extra wall makes these count from 1.
        self._squares = {number: divmod(number, board.stride) for number in board.floor_list()}
        self._numbers = {square: number for number, square in self._squares.items()}
        self.start = Position(
            self._squares[board.start_player],
            frozenset(self._squares[number] for number in board.start_boxes),
            frozenset(self._squares[number] for number in board.goal_list()),
            frozenset(self._numbers),
        )
        self._working = WorkingPosition(board)
        self._lock = Lock()  # every question is put to the one working position
        self._context = Context(self._working)
        self._legal = LegalPushes(self._working)
        self._heuristics: dict[str, Heuristic] = {}
        self._pushes: dict[tuple[int, int], tuple[Push, frozenset[Square]]] = {}

    def successors(self, position: Position) -> list[tuple[Push, Position]]:
        """Every legal push and what it leaves: box by box, then up, down, left, right."""
        with self._lock:
            self._load(position)
            legal = self._legal.find()
        boxes, goals, floor = frozenset(position.boxes), self.start.goals, self.start.floor
        found = []
        for box, direction, first in legal:
            push, change = self._pushes.get((box, direction)) or self._new_push(box, direction)
            after = Position(self._squares[box], boxes ^ change, goals, floor)
            remember_region(after, self._squares[first])
            found.append((push, after))
        return found

    def is_goal(self, position: Position) -> bool:
        """Whether every box is on a goal."""
        self._check(position)
        return self.start.goals.issubset(position.boxes) and not self._board.sealed

    def estimate(self, position: Position, heuristic: str = "matching") -> float:
        """A built-in heuristic's count of the pushes left, or `math.inf` if it sees no way."""
        name = heuristic if heuristic in self._heuristics else _known_heuristic(heuristic)
        with self._lock:
            self._load(position)
            if self._board.sealed:
                return math.inf
            if name not in self._heuristics:
                self._heuristics[name] = HEURISTICS[name].build(self._context)
            pushes = self._heuristics[name].estimate()
        return math.inf if pushes >= INFINITE else int(pushes)

    def deadlock(self, position: Position) -> str | None:
        """The name of the first built-in rule that proves the position dead, if one does."""
        with self._lock:
            self._load(position)
            if self._board.sealed:
                return WALLED_OFF
            found = self._rules.find_deadlock()
        return None if found is None else ALL_RULES[found[0]]

    def note(
        self,
        position: Position,
        verdict: str | None = None,
        *,
        g: float | None = None,
        h: float | None = None,
        f: float | None = None,
        why: str | None = None,
    ) -> None:
        """Say what your search made of a position. It does nothing unless the search is recorded.

        A verdict is `new`, `cheaper`, `duplicate` or `pruned`.
        """

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.level!r})"

    def __reduce__(self) -> tuple[type, tuple[Level]]:
        return type(self), (self.level,)

    @cached_property
    def _rules(self) -> Evaluator:
        rules = [RULES[name].build(self._context) for name in ALL_RULES]
        return Evaluator(self._working, Heuristic(self._context), rules, 0)

    def _new_push(self, box: int, direction: int) -> tuple[Push, frozenset[Square]]:
        """The push, and the two squares that it changes."""
        source, target = self._squares[box], self._squares[box + self._board.step[direction]]
        push = Push(*source, DIRECTION_NAMES[LETTERS[direction]])
        return self._pushes.setdefault((box, direction), (push, frozenset((source, target))))

    def _load(self, position: Position) -> None:
        self._check(position)
        boxes = sorted([self._numbers[box] for box in position.boxes])
        self._working.arrange(boxes, self._numbers[position.player])

    def _check(self, position: Position) -> None:
        check_position(position, self.start)


def check_position(position: Position, start: Position) -> None:
    """Refuses what cannot be a position of `start`'s level. The compiled engine checks nothing."""
    if not isinstance(position, Position):
        given = type(position).__name__
        raise TypeError(
            f"expected a Position, such as problem.start or the second half of a successor, "
            f"not {given}"
        )
    # A tuple compares by identity first, which is all that it usually takes.
    if (position.floor, position.goals) != (start.floor, start.goals):
        raise PositionError(
            "the position belongs to another level: its floor or goals differ", code="other_level"
        )
    boxes = frozenset(position.boxes)
    if not len(position.boxes) == len(boxes) == len(start.boxes):
        raise PositionError(
            "the position has {given:boxes}, but the level has {boxes}",
            code="position_boxes",
            given=len(boxes),
            boxes=len(start.boxes),
        )
    if position.player not in start.floor or not boxes <= start.floor:
        raise PositionError(
            "{square} is not a floor square; squares are (row, column), counted from 1",
            code="position_off_floor",
            square=next(at for at in (position.player, *boxes) if at not in start.floor),
        )
    if position.player in boxes:
        raise PositionError(
            "the player and a box are both on {square}",
            code="position_overlap",
            square=position.player,
        )


def _known_heuristic(name: object) -> str:
    return str(Settings(heuristic=str(name)).heuristic)
