"""The lower bound on what a position still costs, and when its tables are built."""

from math import comb

from sokoscope.solver.engine.codes import INFINITE, SET_BITS
from sokoscope.solver.engine.optimal.costs import Costs
from sokoscope.solver.engine.optimal.matching import RepairedMatching
from sokoscope.solver.engine.optimal.patterns import Patterns
from sokoscope.solver.engine.optimal.survey import Survey
from sokoscope.solver.engine.optimal.walls import Walls
from sokoscope.solver.engine.position import WorkingPosition

NEVER = 1 << 62
MOST_BYTES = 1 << 27
LARGEST_GROUP = 6


class Estimate:
    """The greater of the matching, with frozen boxes as walls, and the bound from patterns."""

    def __init__(self, costs: Costs, position: WorkingPosition, without: frozenset[str]) -> None:
        self.costs = costs
        self.matching = RepairedMatching(costs, position)
        is_small = self.costs.count <= SET_BITS
        has_walls = is_small and not self.costs.backward and "frozen-walls" not in without
        self.walls = Walls(costs, position) if has_walls else None
        self.wants_patterns = is_small and "patterns" not in without
        self.penalties = "penalties" not in without
        self.patterns: Patterns | None = None
        self.survey: Survey | None = None
        self.surveyed = 1
        self.due = NEVER
        # Patterns are a luxury: they must leave most of the memory to the search.
        self.room = min(self.costs.board.arena.limit // 12 or MOST_BYTES, MOST_BYTES)
        self.matched = 0

    def prepare(self) -> bool:
        """Do a little toward the first matching of the loaded position. False once it is done."""
        if self.costs.measured < self.costs.count:
            self.costs.prepare()
            return True
        self.matching.begin(0)
        return self.matching.unplaced != 0 and self.matching.place_next()

    def match(self) -> int:
        self.matched = self.matching.fit(0 if self.walls is None else self.walls.find_page())
        return self.matched

    def measure(self) -> int:
        if self.match() == INFINITE:
            return INFINITE
        if self.wants_patterns and self.patterns is None:
            self.patterns = Patterns(self.matching)
            self._schedule()
        if self.patterns is None or self.surveyed == 1:
            return self.matched
        return max(self.matched, self.patterns.bound())

    def improve(self) -> None:
        """Do a little of the next survey. It is earned once the search's work passes `due`."""
        assert self.patterns is not None
        if self.survey is None:
            self.survey = Survey(self.patterns, self.surveyed + 1, self.penalties)
        if self.patterns.bytes_used() > self.room or not self.survey.advance():
            self.survey.release()
            self.survey = None
            self.surveyed += 1
            self._schedule()

    def _schedule(self) -> None:
        assert self.patterns is not None
        size = self.surveyed + 1
        groups = comb(self.patterns.square_count, size)
        needed = self.patterns.bytes_used() + 2 * groups * self.costs.stances.words
        if size >= self.costs.count or size > LARGEST_GROUP or needed > self.room:
            self.due = NEVER
        else:
            self.due = groups * (self.costs.board.floor_count + 50)
