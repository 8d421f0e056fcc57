"""A feature-space search as a member of a portfolio."""

from sokoscope.solver.engine.fess.loop import Fess
from sokoscope.solver.search.strong.member import Expansion, Tally


class MacroSearch:
    def __init__(self, fess: Fess, backward: bool) -> None:
        self.fess = fess
        self.backward = backward
        self.run = fess.run

    @property
    def status(self) -> int:
        return self.fess.status

    @property
    def expanded(self) -> int:
        return self.fess.nodes.count

    @property
    def tally(self) -> Tally:
        fess = self.fess
        return Tally(new=fess.new, duplicate=fess.duplicates, dead=fess.dead).out_of(fess.generated)

    @property
    def frontiers(self) -> tuple[int, int]:
        waiting = self.tally.untried
        return (0, waiting) if self.backward else (waiting, 0)

    def best_boxes(self) -> list[int]:
        return self.fess.nodes.describe(self.fess.best_node)[1]

    def moment(self) -> Expansion:
        node = self.expanded - 1
        _, boxes, player, depth, weight, move = self.fess.nodes.describe(node)
        advisor = self.advisor(self.fess.standing(node)[1])
        return Expansion(
            boxes=boxes,
            player=player,
            depth=depth,
            backward=self.backward,
            g=weight,
            moves=[(at, to, self.advisor(by)) for at, to, by in self.fess.next_moves(node)],
            arrival=(move >> 16, move & 0xFFFF, advisor) if depth else None,
        )

    def advisor(self, number: int) -> str:
        """The name of the advisor that the engine gives this number; empty for none."""
        names = ("", *self.fess.aim.advisors)
        return names[number] if number < len(names) else "meeting"
