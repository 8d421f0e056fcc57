"""Records the history of a strong algorithm."""

from sokoscope.solver.microscope.lens import Event, Lens
from sokoscope.solver.microscope.views import Sample
from sokoscope.solver.strong.macro import MacroSearch
from sokoscope.solver.strong.portfolio import Portfolio

_MAX_SAMPLES = 256


class StrongLens(Lens):
    """With no single f, the `next-f` event is the next progress: a new best, or a higher bound."""

    def __init__(self, portfolio: Portfolio) -> None:
        self._portfolio = portfolio
        self.stop_at: Event | None = None
        self._samples: list[Sample] = []
        self._gap = 1
        self._stopped = False

    @property
    def stopped(self) -> bool:
        return self._stopped

    def run(self, budget: int) -> None:
        portfolio = self._portfolio
        self._samples = self._samples or [self._sample()]
        next_sample = self._samples[-1].step + self._gap
        step, bound = portfolio.expanded, portfolio.found.lower_bound
        dead = portfolio.ledger.counters().pruned if self.stop_at else None
        portfolio.run(1 if self.stop_at else min(budget, next_sample - step))
        if portfolio.expanded == next_sample:
            self._samples.append(self._sample())
            if len(self._samples) > _MAX_SAMPLES:
                del self._samples[1::2]
                self._gap *= 2
        if self.stop_at is None or portfolio.expanded == step:
            self._stopped = False
        elif self.stop_at == "next-pruning":
            self._stopped = portfolio.ledger.counters().pruned != dead
        else:
            self._stopped = portfolio.found.lower_bound > bound or self._is_new_best()

    def history(self) -> list[Sample]:
        step = self._portfolio.expanded
        return [*(sample for sample in self._samples if sample.step < step), self._sample()]

    def _sample(self) -> Sample:
        portfolio = self._portfolio
        frontier, bound = sum(portfolio.ledger.frontiers()), portfolio.found.lower_bound
        return Sample(portfolio.expanded, frontier, None, bound, portfolio.memory)

    def _is_new_best(self) -> bool:
        task = self._portfolio.ledger.latest
        search = task and task.member
        return isinstance(search, MacroSearch) and search.fess.best_node == search.expanded - 1
