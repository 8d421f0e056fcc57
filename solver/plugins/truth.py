"""Every position of a small level with its true cost, by brute force and the plain rules."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from sokoscope.solver.model.level import BOXES, GOALS, PLAYERS, Cell, Level, cells, inside
from sokoscope.solver.model.rules import STEPS, Game


class State(NamedTuple):
    player: Cell
    boxes: frozenset[Cell]


class TooLargeError(Exception):
    """The level has more positions than were allowed."""


class Truth:
    """The start, and what each push leaves. Nothing is followed past a box on a dead square."""

    def __init__(self, level: Level, most_states: int) -> None:
        self.level = level
        self.floor = frozenset(inside(level))
        self.goals = self.floor.intersection(cells(level, GOALS))
        start = State(cells(level, PLAYERS)[0], self.floor.intersection(cells(level, BOXES)))
        self.successors: dict[State, list[State]] = {start: []}
        """Holds every state, the nearest to the start first."""
        self._explore(start, most_states)
        self.cost = self._costs()
        """The fewest pushes that solve each state. A dead one is left out."""

    def rows(self, state: State) -> list[str]:
        game = Game(self.level)
        walled_off = game.boxes - self.floor
        game.player, game.boxes = state.player, walled_off | state.boxes
        return list(game.position().rows)

    def _explore(self, start: State, most_states: int) -> None:
        live = self._live_squares()
        waiting = [start]
        for state in waiting:
            if state.boxes <= live and state.boxes != self.goals:
                self.successors[state] = list(self._pushes(state))
            for successor in self.successors[state]:
                if successor not in self.successors:
                    self.successors[successor] = []
                    waiting.append(successor)
            if len(waiting) > most_states:
                raise TooLargeError

    def _pushes(self, state: State) -> Iterator[State]:
        free = self.floor - state.boxes
        region, reached = [state.player], {state.player}
        for row, column in region:
            for down, right in STEPS.values():
                ahead = (row + down, column + right)
                if ahead in free and ahead not in reached:
                    reached.add(ahead)
                    region.append(ahead)
                elif ahead in state.boxes and (to := (ahead[0] + down, ahead[1] + right)) in free:
                    yield State(ahead, state.boxes ^ {ahead, to})

    def _live_squares(self) -> set[Cell]:
        live = list(self.goals)
        found = set(live)
        for row, column in live:
            for down, right in STEPS.values():
                box, player = (row + down, column + right), (row + 2 * down, column + 2 * right)
                if box not in found and {box, player} <= self.floor:
                    found.add(box)
                    live.append(box)
        return found

    def _costs(self) -> dict[State, int]:
        parents = defaultdict(list)
        for state, successors in self.successors.items():
            for successor in successors:
                parents[successor].append(state)
        solved = [state for state in self.successors if state.boxes == self.goals]
        cost = dict.fromkeys(solved, 0)
        for state in solved:
            for parent in parents[state]:
                if parent not in cost:
                    cost[parent] = cost[state] + 1
                    solved.append(parent)
        return cost
