"""Delivery, box by box, as a member of a portfolio."""

from sokoscope.solver.engine.codes import INFINITE, SOLVED
from sokoscope.solver.engine.fess.delivery import Delivery
from sokoscope.solver.search.strong.bounds import Bounds
from sokoscope.solver.search.strong.member import Expansion, Tally
from sokoscope.solver.search.strong.tasks import Task, Turns, work_on


def deliver(bounds: Bounds) -> Turns:
    delivery = Delivery(bounds.tables.board, bounds.tables.distances)
    if delivery.least < INFINITE:
        bounds.raise_floor(delivery.least)
    yield from work_on(Task("deliver", Courier(delivery)))
    if delivery.status == SOLVED:
        bounds.take(delivery.pushes)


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
