"""Brute force over single steps, sharing no code with the solver, and small random levels."""

import random
from collections import deque
from functools import cache, cached_property

from sokoscope.solver.model.level import Level

STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def level_of(text):
    """A level from rows joined by `|`."""
    return Level(tuple(text.split("|")))


class Oracle:
    """Every state that play can reach, as (boxes, player), and its true cost to the goal."""

    def __init__(self, level):
        cells = {(r, c): ch for r, row in enumerate(level.rows) for c, ch in enumerate(row)}
        self.width = level.width
        self.floor = {cell for cell, ch in cells.items() if ch != "#"}
        self.goals = frozenset(cell for cell, ch in cells.items() if ch in ".*+")
        boxes = frozenset(cell for cell, ch in cells.items() if ch in "$*")
        self.start = (boxes, next(cell for cell, ch in cells.items() if ch in "@+"))
        self.arrivals = {self.start: []}
        queue = [self.start]
        for state in queue:
            for after, pushed in self.steps(state):
                if after not in self.arrivals:
                    queue.append(after)
                self.arrivals.setdefault(after, []).append((state, pushed))
        self.remaining = {"pushes": self._costs(0), "moves": self._costs(1)}

    def steps(self, state):
        boxes, (row, column) = state
        for down, right in STEPS:
            ahead, beyond = (row + down, column + right), (row + 2 * down, column + 2 * right)
            if ahead in self.floor and ahead not in boxes:
                yield (boxes, ahead), False
            elif ahead in boxes and beyond in self.floor and beyond not in boxes:
                yield (boxes ^ {ahead, beyond}, ahead), True

    def fewest(self, cost="pushes", state=None):
        """None if there is no solution."""
        return self.remaining[cost].get(state or self.start)

    def region(self, state):
        found = [state]
        for here in found:
            found += [to for to, pushed in self.steps(here) if not pushed and to not in found]
        return frozenset(player for _, player in found)

    def state_of(self, node, successor=None):
        """The state that a snapshot's node, or one of its successors, stands for."""
        boxes, player = set(node.boxes), node.player
        if successor and successor.pushed:
            boxes, player = boxes ^ {successor.source, successor.target}, successor.source
        elif successor:
            player = successor.target
        cells = frozenset(divmod(box, self.width) for box in boxes)
        return cells | self._decoration, divmod(player, self.width)

    @cached_property
    def _decoration(self):
        inside = self.region((frozenset(), self.start[1]))
        return self.start[0] - inside

    def _costs(self, step_cost):
        queue = deque((state, 0) for state in self.arrivals if state[0] == self.goals)
        costs = {}
        while queue:
            state, cost = queue.popleft()
            if state not in costs:
                costs[state] = cost
                for before, pushed in self.arrivals[state]:
                    if pushed or step_cost:
                        queue.append((before, cost + 1))
                    else:
                        queue.appendleft((before, cost))
        return costs


def random_level(seed, boxes=(2, 3), side=(4, 5)):
    """Pulled back from the goals, so it is solvable; every third then has a box moved at random."""
    rng = random.Random(seed)
    height, width, count = rng.randint(*side), rng.randint(*side), rng.randint(*boxes)
    floor = {(rng.randint(1, height), rng.randint(1, width))}
    while len(floor) < 0.78 * height * width:
        (row, column), (down, right) = rng.choice(sorted(floor)), rng.choice(STEPS)
        if 1 <= row + down <= height and 1 <= column + right <= width:
            floor.add((row + down, column + right))
    player, *goals = rng.sample(sorted(floor), count + 1)
    placed = set(goals)
    for _ in range(300):
        down, right = rng.choice(STEPS)
        to, behind = (player[0] + down, player[1] + right), (player[0] - down, player[1] - right)
        if to in floor - placed:
            if behind in placed and rng.random() < 0.7:
                placed ^= {behind, player}
            player = to
    if seed % 3 == 2:
        placed ^= {rng.choice(sorted(placed)), rng.choice(sorted(floor - placed - {player}))}

    def character(cell):
        pair = "$*" if cell in placed else "@+" if cell == player else " ."
        return pair[cell in goals] if cell in floor else "#"

    rows = ("".join(character((r, c)) for c in range(width + 2)) for r in range(height + 2))
    return Level(tuple(rows), f"random {seed}")


@cache
def solved_by_brute_force(seed):
    level = random_level(seed)
    return level, Oracle(level)
