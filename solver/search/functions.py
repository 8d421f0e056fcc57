"""Makes a heuristic, a pruning rule or a state key of a Python function of a Position.

The library's callables and the plugins both come this way.
"""

import math
import reprlib
from collections.abc import Callable, Hashable
from functools import cached_property, partial
from numbers import Real
from typing import Any

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.context import Context
from sokoscope.solver.engine.deadlocks.base import Rule
from sokoscope.solver.engine.heuristics.base import Heuristic
from sokoscope.solver.engine.textbook.fractions import LARGEST
from sokoscope.solver.errors import SokoscopeError
from sokoscope.solver.model.position import Position, Square
from sokoscope.solver.search.registry import HeuristicChoice, RuleChoice, StateChoice

Function = Callable[[Position], Any]
Start = Callable[[Board], Function]
"""Gives the function for one search. It is called when that first has a question."""


class FunctionError(SokoscopeError, TypeError):
    """A user's function returned what it may not."""


def heuristic_choice(name: str, description: str, start: Start) -> HeuristicChoice:
    return HeuristicChoice(name, name, description, partial(_Estimate, name, start), plugin=True)


def rule_choice(name: str, description: str, start: Start) -> RuleChoice:
    return RuleChoice(name, name, description, partial(_Test, name, start), plugin=True)


def state_choice(name: str, description: str, start: Start) -> StateChoice:
    return StateChoice(name, name, description, partial(_Key, name, start), plugin=True)


def name_of(function: Function) -> str:
    while isinstance(function, partial):
        function = function.func
    return str(getattr(function, "__name__", type(function).__name__))


class _Caller:
    """Asks the function about the engine's position."""

    def __init__(self, start: Start, context: Context) -> None:
        self._start = start
        self._position = context.position
        self._board = board = context.position.board
        # The board's extra wall makes these count from 1.
        self._squares: dict[int, Square] = {
            square: divmod(square, board.stride) for square in board.floor_list()
        }
        self._floor = frozenset(self._squares.values())
        self._goals = frozenset(self._squares[goal] for goal in board.goal_list())

    @cached_property
    def _function(self) -> Function:
        return self._start(self._board)

    def call(self) -> Any:
        self._board.deadline.check()
        player = self._squares[self._position.player]
        boxes = frozenset(map(self._squares.__getitem__, self._position.box_list()))
        return self._function(Position(player, boxes, self._goals, self._floor))


class _Estimate(Heuristic):
    def __init__(self, name: str, start: Start, context: Context) -> None:
        super().__init__(context)
        self.name = name
        self._caller = _Caller(start, context)

    def estimate(self) -> float:
        value = self._caller.call()
        number = _plain(value)
        if not isinstance(number, Real) or isinstance(number, bool) or number != number:
            raise FunctionError(
                "the heuristic {name} must return a number, not {given}",
                code="estimate_not_a_number",
                name=self.name,
                given=reprlib.repr(value),
            )
        estimate: Any = number
        return estimate if estimate == math.inf else float(max(-LARGEST, min(estimate, LARGEST)))


class _Test(Rule):
    whole_board = True

    def __init__(self, name: str, start: Start, context: Context) -> None:
        super().__init__(context)
        self.name = name
        self._caller = _Caller(start, context)

    def fires(self, square: int) -> bool:
        value = self._caller.call()
        if not isinstance(dead := _plain(value), bool):
            raise FunctionError(
                "the dead-state test {name} must return True or False, not {given}",
                code="test_not_a_bool",
                name=self.name,
                given=reprlib.repr(value),
            )
        return dead


class _Key:
    def __init__(self, name: str, start: Start, context: Context) -> None:
        self._name = name
        self._caller = _Caller(start, context)

    def __call__(self) -> Hashable:
        key: Hashable = self._caller.call()
        if key is None or not _is_hashable(key):  # None is a forgotten `return`
            raise FunctionError(
                "the state key {name} must return something hashable, such as a tuple or a "
                "frozenset, not {given}",
                code="key_not_hashable",
                name=self._name,
                given=reprlib.repr(key),
            )
        return key


def _plain(value: Any) -> Any:
    """A model gives its answer as an array or a tensor of one item."""
    if hasattr(value, "item") and math.prod(getattr(value, "shape", ())) == 1:
        return value.item()
    return value


def _is_hashable(key: object) -> bool:
    try:
        hash(key)
    except TypeError:
        return False
    return True
