"""True costs: the fewest pushes that solve a position, by brute force or by a proof."""

import math
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import replace

from sokoscope.solver.errors import LimitError, PositionError
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.position import Key, Position, remember_region
from sokoscope.solver.model.rules import Game
from sokoscope.solver.search.problem import Problem, check_position
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.solving import search_in_slices
from sokoscope.solver.slices import Slices, finish

_POSITIONS_A_SLICE = 100


class TrueCosts(Mapping[Position, float]):
    """The fewest pushes that solve each position of a level, or `math.inf` for a dead one.

    It lists one position for each key, the nearest to the start first, and goes no further once a
    box is on a dead square. It answers for any position that play can reach.
    """

    def __init__(self, problem: Problem, costs: dict[Key, float]) -> None:
        self._problem = problem
        self._costs = costs

    def __getitem__(self, position: Position) -> float:
        try:
            check_position(position, self._problem.start)
        except (PositionError, TypeError) as error:
            raise KeyError(position) from error
        if position.key in self._costs:
            return self._costs[position.key]
        if _on_dead_square(self._problem, position):
            return math.inf
        raise KeyError(position)

    def __iter__(self) -> Iterator[Position]:
        start = self._problem.start
        for boxes, first in self._costs:
            position = replace(start, player=first, boxes=boxes)
            remember_region(position, first)
            yield position

    def __len__(self) -> int:
        return len(self._costs)

    def __repr__(self) -> str:
        return f"<TrueCosts of {len(self):,} positions>"


def true_costs(level: Level, *, max_positions: int = 200_000) -> TrueCosts:
    """Every position of a small level with its fewest pushes. A larger one raises LimitError."""
    return finish(true_costs_in_slices(level, max_positions))


def true_cost(
    level: Level,
    position: Position,
    *,
    time_limit: float = 60,
    memory_limit: float = Settings.memory_limit,
) -> float:
    """The proved fewest pushes that solve one position, or `math.inf` if it is proved dead.

    If a limit comes first, this raises LimitError, whose `values` have a `lower_bound`.
    """
    limits = Settings(time_limit=time_limit, memory_limit=memory_limit)
    return finish(true_cost_in_slices(level, position, limits))


def true_costs_in_slices(level: Level, max_positions: int) -> Slices[TrueCosts]:
    problem = Problem(level)
    parents: dict[Key, list[Key]] = {problem.start.key: []}
    solved = []
    waiting = deque([problem.start])
    taken = 0
    while waiting:
        position = waiting.popleft()
        if problem.is_goal(position):
            solved.append(position.key)
        if not _on_dead_square(problem, position):
            for _, after in problem.successors(position):
                if after.key not in parents:
                    parents[after.key] = []
                    waiting.append(after)
                parents[after.key].append(position.key)
        if len(parents) > max_positions:
            raise LimitError(
                "the level has more than {limit:positions}",
                code="too_many_positions",
                limit=max_positions,
            )
        if (taken := taken + 1) % _POSITIONS_A_SLICE == 0:
            yield
    return TrueCosts(problem, (yield from _count_back(solved, parents)))


def _count_back(solved: list[Key], parents: dict[Key, list[Key]]) -> Slices[dict[Key, float]]:
    costs: dict[Key, float] = dict.fromkeys(parents, math.inf) | dict.fromkeys(solved, 0)
    for taken, key in enumerate(solved, 1):
        for parent in parents[key]:
            if costs[parent] == math.inf:
                costs[parent] = costs[key] + 1
                solved.append(parent)
        if taken % _POSITIONS_A_SLICE == 0:
            yield
    return costs


def true_cost_in_slices(level: Level, position: Position, limits: Settings) -> Slices[float]:
    """Of `limits`, the cost and the limits of time, memory and nodes are meant to be set."""
    check_position(position, Problem(level).start)
    settings = replace(limits, algorithm="optimal")
    result = yield from search_in_slices(level_at(level, position), settings)
    if result.status == "unsolvable":
        return math.inf
    if result.solution and result.optimal:
        return result.solution.moves if limits.cost == "moves" else result.solution.pushes
    raise LimitError(
        "a limit came before the true cost was proved; it is at least {lower_bound}",
        code="cost_not_proved",
        lower_bound=result.lower_bound or 0,
    )


def level_at(level: Level, position: Position) -> Level:
    """The level with this position as its start. Boxes that are walled off stay where they are."""
    game = Game(level)
    walled_off = {(r, c) for r, c in game.boxes if (r + 1, c + 1) not in position.floor}
    game.boxes = walled_off | {(row - 1, column - 1) for row, column in position.boxes}
    game.player = (position.player[0] - 1, position.player[1] - 1)
    return game.position()


def _on_dead_square(problem: Problem, position: Position) -> bool:
    return problem.estimate(position, "push-distance") == math.inf
