"""Planners as students write them, which print a trace. They share no code with the solver.

With its defaults a planner is a sound breadth-first search. A subclass changes one thing. Where
that is a mistake, the oracle says at which steps it matters, and they are kept in `slips`.
"""

import heapq
import math
from functools import lru_cache
from itertools import count

from support.oracle import STEPS, Oracle

LETTERS = dict(zip(STEPS, "udlr", strict=True))
MOST_STEPS = 300
region_of = lru_cache(5000)(Oracle.region)


class Planner:
    words = ("expand", "new", "duplicate", "pruned", "restart", "solution")
    """What it prints."""
    cost = "pushes"
    numbers = False
    why = None
    tests_goal_early = False

    def __init__(self, level, oracle, **changes):
        vars(self).update(changes)
        self.oracle, self.step, self.slips, self.seen = oracle, 0, [], {}
        self.lines = [f"level [{'|'.join(level.rows).replace(' ', '-')}]"]
        if self.cost == "moves":
            self.lines.append("cost moves")
        self.moves = self.search()
        if self.step < MOST_STEPS and "solution" in self.words:
            self.lines.append(f"solution {'none' if self.moves is None else self.moves}")
        self.text = "".join(f"{line}\n" for line in self.lines)

    def search(self):
        order = count()
        frontier = [(0, next(order), self.oracle.start, "")]
        self.seen[self.key(self.oracle.start)] = 0
        while frontier and self.step < MOST_STEPS:
            *_, state, path = heapq.heappop(frontier)
            if state[0] == self.oracle.goals:
                return path
            if self.is_stale(state, path):
                continue
            self.say("expand", state, path)
            for child, moves in self.successors(state):
                if self.keeps(state, child, path + moves):
                    if self.tests_goal_early and child[0] == self.oracle.goals:
                        return path + moves
                    rank = self.rank(child, path + moves)
                    heapq.heappush(frontier, (rank, next(order), child, path + moves))
        return None

    def keeps(self, parent, child, path):
        if self.is_dead(parent, child):
            self.say("pruned", child, path, self.why)
        elif self.is_duplicate(child, path):
            self.say("duplicate", child, path)
        else:
            self.seen[self.key(child)] = self.g(path)
            self.say("new", child, path)
            return True
        return False

    def say(self, word, state, path, why=None):
        self.step += word == "expand"
        if word in self.words:
            squares = [f"{r + 1},{c + 1}" for r, c in (self.shown(state), *sorted(state[0]))]
            numbers = [f"g={self.g(path)} h={self.h(state)}"] * self.numbers
            self.lines.append(" ".join([word, *squares, *numbers, *[f"why={why}"] * bool(why)]))

    def successors(self, state):
        walks, found = {state: ""}, []
        for here in (queue := [state]):
            for after, letter in self.single_steps(here):
                if letter.isupper():
                    found.append((after, walks[here] + letter))
                elif after not in walks:
                    walks[after] = walks[here] + letter
                    queue.append(after)
        return found

    def single_steps(self, state):
        for after, pushed in self.oracle.steps(state):
            letter = LETTERS[after[1][0] - state[1][0], after[1][1] - state[1][1]]
            yield after, letter.upper() if pushed else letter

    def g(self, path):
        return len(path) if self.cost == "moves" else sum(map(str.isupper, path))

    def h(self, state):
        goals = self.oracle.goals
        return sum(min(abs(r - y) + abs(c - x) for y, x in goals) for r, c in state[0])

    def rank(self, state, path):
        return self.g(path)

    def key(self, state):
        return state[0], min(region_of(self.oracle, state))

    def shown(self, state):
        return state[1]

    def is_dead(self, parent, child):
        floor = self.oracle.floor
        return any(
            {(r - 1, c), (r + 1, c)} - floor and {(r, c - 1), (r, c + 1)} - floor
            for r, c in child[0] - self.oracle.goals
        )

    def is_duplicate(self, state, path):
        return self.seen.get(self.key(state), math.inf) <= self.g(path)

    def is_stale(self, state, path):
        return self.seen[self.key(state)] < self.g(path)

    def is_solvable(self, state):
        return self.oracle.fewest(state=state) is not None


class AStar(Planner):
    numbers = True
    weight = 1

    def rank(self, state, path):
        return self.g(path) + self.weight * self.h(state)


class TreeSearch(AStar):
    def is_duplicate(self, state, path):
        return False

    def is_stale(self, state, path):
        return False


class ExactSquares(AStar):
    def key(self, state):
        return state


class SingleSteps(ExactSquares):
    def successors(self, state):
        return self.single_steps(state)


class CountsMoves(ExactSquares):
    """Its h is perfect, so any misreading of it is an overestimate."""

    cost = "moves"

    def h(self, state):
        return self.oracle.fewest("moves", state) or 0


class CountsMovesFromAnySquare(CountsMoves):
    def shown(self, state):
        return min(region_of(self.oracle, state))


class LazyDuplicates(Planner):
    """Notices a duplicate only when it is popped."""

    def is_duplicate(self, state, path):
        return False

    def is_stale(self, state, path):
        closed = vars(self).setdefault("closed", set())
        if stale := self.key(state) in closed:
            self.say("duplicate", state, path)
        closed.add(self.key(state))
        return stale


class PrunesWhatItSaw(Planner):
    def is_dead(self, parent, child):
        return self.key(child) in self.seen


class SymmetricKey(Planner):
    """For a level that is the same from left to right."""

    def key(self, state):
        last = self.oracle.width - 1
        boxes, region = state[0], region_of(self.oracle, state)
        mirrored = [{(r, last - c) for r, c in squares} for squares in (boxes, region)]
        return min((tuple(sorted(b)), min(r)) for b, r in ((boxes, region), mirrored))


class TunnelMacros(Planner):
    """Pushes a box on for as long as it and the player are between two walls."""

    def successors(self, state):
        for child, moves in super().successors(state):
            while self.in_tunnel(child, moves[-1]):
                child = {letter: after for after, letter in self.single_steps(child)}[moves[-1]]
                moves += moves[-1]
            yield child, moves

    def in_tunnel(self, state, letter):
        down, right = STEPS["UDLR".index(letter)]
        row, column = state[1]
        box = row + down, column + right
        sides = {(r + s * right, c + s * down) for r, c in (state[1], box) for s in (-1, 1)}
        goes_on = letter in (letter for _, letter in self.single_steps(state))
        return goes_on and box not in self.oracle.goals and not sides & self.oracle.floor


class PiCorrals(Planner):
    """Where the boxes round a corral can only go into it, prunes every other push."""

    def is_dead(self, parent, child):
        boxes, region = parent[0], region_of(self.oracle, parent)
        corral = self.oracle.floor - boxes - region
        fence = {(r, c) for r, c in boxes if any((r + y, c + x) in corral for y, x in STEPS)}
        pushes = [after for after, _ in self.successors(parent) if after[1] in fence]
        forced = pushes and all(after[0] & corral for after in pushes)
        return bool(forced and fence - self.oracle.goals and child[1] not in fence)


class DearPushes(SingleSteps):
    """A push costs twice as much as a plain step."""

    def g(self, path):
        return len(path) + super().g(path)

    def h(self, state):
        return 2 * super().h(state)


class ExpandsPartly(Planner):
    """Lists one successor at a time, and comes back for the next."""

    def search(self):
        start = self.oracle.start
        self.seen[self.key(start)] = 0
        for state, path, rest in (queue := [(start, "", self.successors(start))]):
            if state[0] == self.oracle.goals or self.step >= MOST_STEPS:
                return path
            self.say("expand", state, path)
            for child, moves in rest[:1]:
                queue += [(state, path, rest[1:])] * (len(rest) > 1)
                if self.keeps(state, child, path + moves):
                    queue.append((child, path + moves, self.successors(child)))
        return None


class Recursive(Planner):
    """Depth-first graph search."""

    def search(self):
        self.seen[self.key(self.oracle.start)] = 0
        return self.visit(self.oracle.start, "")

    def visit(self, state, path):
        if state[0] == self.oracle.goals:
            return path
        self.say("expand", state, path)
        for child, moves in self.successors(state):
            if self.step >= MOST_STEPS:
                return None
            if self.keeps(state, child, path + moves) and (
                found := self.visit(child, path + moves)
            ):
                return found
        return None

    def is_duplicate(self, state, path):
        return self.key(state) in self.seen


class IdaStar(Recursive):
    """`over_bound` is its word for a successor beyond the bound, and `label` its reason."""

    over_bound = "pruned"
    label = None

    def search(self):
        self.bound = self.h(self.oracle.start)
        while True:
            self.seen, self.next_bound = {}, math.inf
            found = super().search()
            if found is not None or self.next_bound == math.inf or self.step >= MOST_STEPS:
                return found
            self.bound = self.next_bound
            self.lines += ["restart"] * ("restart" in self.words)

    def keeps(self, parent, child, path):
        if (f := self.g(path) + self.h(child)) <= self.bound or self.is_dead(parent, child):
            return super().keeps(parent, child, path)
        self.next_bound = min(self.next_bound, f)
        self.say(self.over_bound, child, path, self.label)
        return False

    is_duplicate = Planner.is_duplicate


class DepthLimited(Recursive):
    over_bound = "pruned"

    def keeps(self, parent, child, path):
        if self.g(path) <= (self.oracle.fewest() or 0) + 1:
            return super().keeps(parent, child, path)
        self.say(self.over_bound, child, path)
        return False

    is_duplicate = Planner.is_duplicate


# The mistakes. Each is mixed into a sound planner.


class ForgetsThePlayer:
    def key(self, state):
        return state[0]

    def say(self, word, state, path, why=None):
        met = vars(self).setdefault("met", set())
        if word == "duplicate" and Planner.key(self, state) not in met:
            self.slips.append(self.step)
        met.add(Planner.key(self, state))
        super().say(word, state, path, why)


class FearsWalls:
    """Calls any box dead that is pushed against a wall, unless it is on a goal."""

    def is_dead(self, parent, child):
        ((row, column),) = moved = child[0] - parent[0]
        beyond = 2 * row - child[1][0], 2 * column - child[1][1]
        dead = beyond not in self.oracle.floor and not moved <= self.oracle.goals
        if dead and self.is_solvable(child):
            self.slips.append(self.step)
        return dead


class NeverPushesUp:
    def successors(self, state):
        for child, moves in super().successors(state):
            if moves[-1] != "U":
                yield child, moves
            elif self.is_solvable(child) and self.key(child) not in self.seen:
                listed = any(m[-1] != "U" for _, m in super().successors(state))
                self.slips += [self.step] * listed


class DoublesH:
    def h(self, state):
        return 2 * super().h(state)

    def say(self, word, state, path, why=None):
        super().say(word, state, path, why)
        if self.is_solvable(state) and self.h(state) > self.oracle.fewest(self.cost, state):
            self.slips += [self.step] * (word in self.words and word != "duplicate")


class WalksThroughBoxes:
    def successors(self, state):
        free = self.oracle.floor - state[0]
        found = {child for square in free for child, _ in self.single_steps((state[0], square))}
        return [(child, "U") for child in sorted(found, key=str) if child[0] != state[0]]

    def say(self, word, state, path, why=None):
        super().say(word, state, path, why)
        if word in self.words and word != "pruned" and state not in self.oracle.arrivals:
            self.slips.append(self.step)
