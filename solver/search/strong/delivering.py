"""Delivery, box by box, as a member of a portfolio."""

from sokoscope.solver.engine.codes import INFINITE, SOLVED
from sokoscope.solver.engine.fess.delivery import Delivery
from sokoscope.solver.search.strong.bounds import Bounds
from sokoscope.solver.search.strong.member import Expansion, Pushes, Tally
from sokoscope.solver.search.strong.proof import Proof
from sokoscope.solver.search.strong.sublevels import beside, sub_board
from sokoscope.solver.search.strong.tasks import MILLION, Task, Turns, work_on

_NEARLY_DONE = 20
"""Delivery is worth finishing if it has played so many pushes for each that the matching lacks."""
_TAKEN_BACK = (0, 8, 16, 32, 64)
"""Pushes, on each try to finish."""
_WORK_A_TRY = 40 * MILLION


def deliver(bounds: Bounds) -> Turns:
    delivery = Delivery(bounds.tables.board, bounds.tables.distances)
    if delivery.least < INFINITE:
        bounds.raise_floor(delivery.least)
    yield from work_on(Task("deliver", Courier(delivery)))
    if delivery.status == SOLVED:
        bounds.take(delivery.pushes)
    elif _NEARLY_DONE * delivery.left <= len(delivery.pushes):
        yield from _finish(bounds, delivery.pushes)


def _finish(bounds: Bounds, played: Pushes) -> Turns:
    """The last trips may have shut a box or a goal in, so the proof starts ever further back."""
    whole = bounds.tables.board
    for kept in (played[: len(played) - count] for count in _TAKEN_BACK if count < len(played)):
        boxes = set(whole.start_boxes)
        for square, way in kept:
            boxes ^= {square, square + whole.step[way]}
        rest = sub_board(whole, boxes, whole.goal_list(), (), kept[-1][0])
        proof = Proof(rest, bounds.tables.without)
        yield from beside((), work_on(Task("prove", proof), _WORK_A_TRY))
        if pushes := proof.pushes():
            bounds.take(kept + pushes)
            return


class Courier:
    """A step is one box's trip."""

    backward = False
    frontiers = (0, 0)

    def __init__(self, delivery: Delivery) -> None:
        self.delivery = delivery
        self.run = delivery.run

    @property
    def status(self) -> int:
        return self.delivery.status

    @property
    def expanded(self) -> int:
        return self.delivery.trips

    @property
    def tally(self) -> Tally:
        return Tally(new=self.delivery.trips)

    def moment(self) -> Expansion:
        delivery = self.delivery
        return Expansion(
            boxes=delivery.position.box_list(),
            player=delivery.position.player,
            depth=delivery.trips,
            backward=False,
            g=len(delivery.pushes),
            h=delivery.left,
            arrival=(delivery.route[0], delivery.route[-1], ""),
        )
