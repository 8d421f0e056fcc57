"""Applies the chosen deadlock rules and heuristic to the position's trial move."""

from sokoscope.solver.engine.codes import NEW, NONE, PRUNED
from sokoscope.solver.engine.deadlocks.base import Rule
from sokoscope.solver.engine.heuristics.base import Heuristic
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.textbook.fractions import Fractions


class Evaluator:
    """A verdict is NEW if no rule fires, and otherwise PRUNED plus the number of the rule.

    A search asks the same questions in the same order each time that it runs. So the first
    `memo_size` costly answers are kept by their number, and replaying is quick.
    """

    def __init__(
        self, position: WorkingPosition, heuristic: Heuristic, rules: list[Rule], memo_size: int
    ) -> None:
        self.position = position
        self.heuristic = heuristic
        self.rules = rules
        self.local_rules: Rule | None = None
        self.whole_board_rules: Rule | None = None
        self._chain()
        self.fractions = Fractions(self.position.board.arena)
        self.h = 0
        self.memo_arena = Arena()
        self.memo_size = memo_size
        self.memo_verdicts = self.memo_arena.flags(memo_size)
        self.memo_estimates = self.memo_arena.ints(memo_size)
        self.asked = self.known = 0

    def _chain(self) -> None:
        for number in reversed(range(len(self.rules))):
            rule = self.rules[number]
            rule.verdict = PRUNED + number
            if rule.whole_board:
                rule.next, self.whole_board_rules = self.whole_board_rules, rule
            else:
                rule.next, self.local_rules = self.local_rules, rule

    def rewind(self) -> None:
        """The search is starting again, and will repeat its questions."""
        self.asked = 0

    def local_verdict(self) -> int:
        """The verdict of the cheap rules, which look only around the box that moved."""
        return self._first_verdict(self.local_rules)

    def evaluate(self) -> int:
        """The verdict of the whole-board rules. If it is NEW, `h` is the estimate, packed."""
        if self.asked < self.known:
            verdict = self.memo_verdicts[self.asked]
            self.h = self.memo_estimates[self.asked]
        else:
            verdict = self._first_verdict(self.whole_board_rules)
            if verdict == NEW:
                estimate = self.heuristic.estimate()
                if estimate != estimate:
                    raise ValueError(f"the heuristic {self.heuristic.name!r} gave NaN")
                self.h = self.fractions.pack(estimate)
            if self.known < self.memo_size:
                self.memo_verdicts[self.known] = verdict
                self.memo_estimates[self.known] = self.h
                self.known += 1
        self.asked += 1
        return verdict

    def _first_verdict(self, rule: Rule | None) -> int:
        if self.position.moved == NONE:
            return NEW
        while rule is not None:
            if rule.fires(self.position.target):
                return rule.verdict
            rule = rule.next
        return NEW

    def find_deadlock(self) -> tuple[int, list[int]] | None:
        """The first rule that calls the whole position dead, by number, and its culprits."""
        boxes = self.position.box_list()
        for number, rule in enumerate(self.rules):
            for box in boxes[:1] if rule.whole_board else boxes:
                if rule.fires(box):
                    return number, rule.culprits(box)
        return None

    def culprits(self, verdict: int) -> list[int]:
        rule = self.rules[verdict - PRUNED]
        rule.fires(self.position.target)
        return list(rule.culprits(self.position.target))
