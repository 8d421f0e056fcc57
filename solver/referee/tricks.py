"""What a sound search may do that looks like a mistake."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from functools import cached_property

from sokoscope.solver.model.solution import Solution
from sokoscope.solver.referee.bits import BitPosition, shift
from sokoscope.solver.referee.ledger import NEVER, Ledger, priority
from sokoscope.solver.slices import Slices
from sokoscope.solver.traces.trace import TraceLine

_LINES_SAMPLED = 10_000
_SAYS_POLICY = re.compile(
    r"bound|limit|depth|deep|thresh|cut.?off|cost|beam|^[fg]\b|tunnel|symmet|\bpi\b|pi.?corral",
    re.IGNORECASE,
)
_SAYS_DEAD = re.compile(r"dead|corner|wall|edge|fr[eo]e?z|block|stuck|match|pattern", re.IGNORECASE)
_SAYS_SEEN = re.compile(r"seen|visited|duplicate|closed.?(list|set)", re.IGNORECASE)


def claims_dead(line: TraceLine) -> bool:
    why = line.why or ""
    return bool(_SAYS_DEAD.search(why)) and not (_SAYS_POLICY.search(why) or _SAYS_SEEN.search(why))


def reason(line: TraceLine) -> str:
    """Its `why`, less any figures, so that `over-12` and `over-14` are one reason."""
    return re.sub(r"[\d.]+", "", line.why or "")


class Tricks:
    def __init__(self, ledger: Ledger, solution: Solution | None) -> None:
        """`solution` is the search's answer, if that solves the level."""
        self._ledger, self._trace, self._grid = ledger, ledger.trace, ledger.grid
        self._solution = solution
        self._solved = bool(solution) or ledger.goal != NEVER
        self._bounds: set[str] = set()
        self.gives_exact_squares = False
        self.macro_moves: set[tuple[int, int]] = set()
        """The boxes before each move of several pushes, and the square that its box left."""

    def learn_bounds(self) -> Slices[None]:
        """A reason is a bound's if what it pruned is expanded in a later lap, by the same push.

        Failing any such reason, by any push.
        """
        ledger, brief = self._ledger, self._trace.brief
        by_any_push = set()
        earlier_laps = ledger.prunes[: bisect_left(ledger.prunes, ledger.laps[-1].first)]
        for number, index in enumerate(earlier_laps + ledger.beyond_bound):
            kind, _, state, parent, _ = brief(index)
            if (
                kind == "pruned"
                and state is not None
                and index < ledger.first_expanded[state] < NEVER
            ):
                by_any_push.add(why := reason(self._trace[index]))
                later = brief(ledger.first_expanded[state])[3]
                if parent is not None and later is not None and brief(parent)[2] == brief(later)[2]:
                    self._bounds.add(why)
            if number % 500 == 0:
                yield
        self._bounds = self._bounds or by_any_push

    def learn_squares(self) -> Slices[None]:
        """A trace may give any square of the player's region, and then moves cannot be counted."""
        trace = self._trace
        for index in range(0 if trace.walks else min(self._ledger.length, _LINES_SAMPLED)):
            line = trace[index]
            if line.parent is None:
                if line.state == trace[0].state and line.spot != trace[0].spot:
                    return
            elif line.player not in trace[line.parent].boxes:
                return
            if index % 500 == 0:
                yield
        self.gives_exact_squares = True

    def has_own_costs(self) -> Slices[bool]:
        """Whether g rises by more than 1 with each push that needs no walk."""
        trace, found = self._trace, False
        for index in range(min(self._ledger.length, _LINES_SAMPLED)):
            line = trace[index]
            if line.g is not None and line.parent is not None:
                parent = trace[line.parent]
                pushes = self._grid.pushes(self._ledger.layout(parent), walking=False)
                if parent.g is not None and self._ledger.layout(line) in pushes:
                    if line.g <= parent.g + 1:
                        return False
                    found = True
            if index % 100 == 0:
                yield
        return found

    def is_policy(self, line: TraceLine) -> bool:
        """Whether a pruned line is plainly no claim that its position is dead."""
        ledger, f = self._ledger, priority(line.g, line.h, line.f)
        if claims_dead(line):
            return False
        assert line.state is not None
        seen = line.state == self._trace.brief(0)[2] or ledger.kept[line.state] < line.index
        if seen or line.index > ledger.goal or _SAYS_POLICY.search(line.why or ""):
            return True
        if not ledger.deepens:
            return f is not None and f > ledger.highest_kept > -1 and self._may_be_bounded
        lap = ledger.lap_of(line.index)
        if f is not None and f <= lap.f and line.g is not None and line.g <= lap.g:
            return False
        return reason(line) in self._bounds or not ledger.beyond_bound

    def may_leave_out(self, parent: TraceLine, child: BitPosition, pushes_left: float) -> bool:
        """Whether some sound search might leave out this solvable successor."""
        return (
            self._mirror_is_kept(child)
            or self._beyond_bound(self._ledger.depth[parent.index] + 1, pushes_left)
            or self._forced(parent, child)
            or self._runs_on(child)
        )

    def mirrored(self, layout: BitPosition, before: int) -> bool:
        """Whether a mirror image of it was met before that line."""
        ledger = self._ledger
        return any(
            ledger.when(ledger.first, image) < before
            and ledger.state_of(image) != ledger.state_of(layout)
            for image in self._grid.mirror_images(layout)
        )

    def _mirror_is_kept(self, layout: BitPosition) -> bool:
        ledger, images = self._ledger, self._grid.mirror_images(layout)
        return any(ledger.when(ledger.kept, image) != NEVER for image in images)

    def generated_before(self, line: TraceLine) -> bool:
        """Whether another expansion leads to it, so that it may have been met but not printed."""
        ledger, layout = self._ledger, self._ledger.layout(line)
        assert line.state is not None
        lists_all = self._trace.lists_successors and "generated" not in ledger.said
        if lists_all and ledger.kept[line.state] == NEVER:
            return False  # it would have been listed, sooner or later
        pulls = self._grid.pulls(layout, layout.boxes)
        parents = (ledger.when(ledger.first_expanded, pulled) for pulled, _ in pulls)
        return any(index < line.index and index != line.parent for index in parents)

    def reached_somehow(self, line: TraceLine) -> Slices[bool]:
        """Whether pushes of one box lead to it, or to a mirror image, from an earlier expansion."""
        ledger, layout = self._ledger, self._ledger.layout(line)
        if self.mirrored(layout, line.index):
            return True
        for image in (layout, *self._grid.mirror_images(layout)):
            for number, (pulled, source) in enumerate(self._pulled_back(image), 1):
                if ledger.when(ledger.first_expanded, pulled) < line.index:
                    self.macro_moves.add((pulled.boxes, source))
                    return True
                if number % 200 == 0:
                    yield
        return False

    def _pulled_back(self, layout: BitPosition) -> Iterator[tuple[BitPosition, int]]:
        waiting = deque(self._grid.pulls(layout, layout.boxes))
        seen = set(waiting)
        while waiting:
            yield (latest := waiting.popleft())
            fresh = [pull for pull in self._grid.pulls(*latest) if pull not in seen]
            seen.update(fresh)
            waiting += fresh

    @cached_property
    def _may_be_bounded(self) -> bool:
        """A search that fails, and never turns back, has not met a bound: it has run dry."""
        return self._solved or self._ledger.backtracks or not self._ledger.whole

    def _beyond_bound(self, depth: int, pushes_left: float) -> bool:
        ledger = self._ledger
        if ledger.deepens:
            return False  # its bound shows, and is_policy has allowed for it
        if depth > ledger.deepest and self._may_be_bounded:
            return True
        # The first iteration of IDA* may be its last.
        if not ledger.depth_first or (self._trace.lists_successors and not ledger.interleaved):
            return False
        if self._solution:
            return depth + pushes_left > self._solution.pushes
        return self._solved or not ledger.whole

    def _forced(self, parent: TraceLine, child: BitPosition) -> bool:
        """Whether the parent kept only pushes into a corral, or on through a tunnel."""
        ledger, grid, layout = self._ledger, self._grid, self._ledger.layout(parent)
        pushes = list(grid.pushes(layout))
        fenced_off = grid.floor & ~grid.region(layout) & ~layout.boxes
        targets = [push.boxes & fenced_off for push in pushes if push.boxes & fenced_off]
        corrals = {fenced_off, *(grid.region(BitPosition(at, layout.boxes)) for at in targets)}
        choices = [[push for push in pushes if push.boxes & corral] for corral in corrals]
        choices += [[push] for push in pushes if self._through_tunnel(layout, push)]
        kept = set(self._kept_successors(parent))
        return any(
            kept <= {push.boxes for push in forced}
            and not any(push.player & layout.boxes & ~child.boxes for push in forced)
            and any(ledger.when(ledger.kept, push) != NEVER for push in forced)
            for forced in choices
        )

    def _runs_on(self, layout: BitPosition) -> bool:
        """Whether the push, carried on through a tunnel, ends in a position that was met."""
        for push in self._grid.pushes(layout, walking=False):
            if self._through_tunnel(layout, push):
                return self._ledger.state_of(push) is not None or self._runs_on(push)
        return False

    def _through_tunnel(self, layout: BitPosition, push: BitPosition) -> bool:
        """Whether the player stands between two walls to push a box that is off its goal."""
        grid, box = self._grid, push.player
        step = (push.boxes & ~layout.boxes).bit_length() - box.bit_length()
        behind = shift(box, -step)
        sides = (shift(behind, side) for side in grid.steps if abs(side) != abs(step))
        return not box & grid.goals and not any(side & grid.floor for side in sides)

    def _kept_successors(self, parent: TraceLine) -> Iterator[int]:
        for index in range(parent.index + 1, self._ledger.length):
            line = self._trace[index]
            if line.kind in ("expand", "start"):
                return
            if line.kind in ("new", "cheaper") and line.state is not None:
                yield self._grid.mask(line.boxes)
