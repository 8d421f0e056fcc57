"""Looks for a position's ancestors in a textbook search, by running a twin of it."""

from dataclasses import replace

from sokoscope.solver.engine.codes import DEAD_START, LAST_PRIORITY, NO_PRIORITY, NONE, PRUNED
from sokoscope.solver.model.level import Level
from sokoscope.solver.search.inspect.debugging.ancestors import Ancestors
from sokoscope.solver.search.inspect.debugging.lookout import Lookout
from sokoscope.solver.search.inspect.debugging.sighting import Sighting, most_telling, pushes_from
from sokoscope.solver.search.search import Search
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.textbook.driver import Textbook
from sokoscope.solver.slices import YIELD_SECONDS, Slices


class LookingTwin(Search):
    """The user's own search stays where it is, so giving up on this one costs nothing."""

    def __init__(self, level: Level, settings: Settings, ancestors: Ancestors, step: int) -> None:
        self._ancestors = ancestors
        self._last_step = step
        super().__init__(level, replace(settings, time_limit=0, node_limit=step))

    def nearest(self, ended: bool) -> Slices[Sighting | None]:
        while self.step < self._last_step or self._midway:
            if self.status != "searching" or self._wants_pause():
                break
            yield
            self.run(self._last_step - self.step, seconds=YIELD_SECONDS)
        if ended and not self._wants_pause():
            self.run(1)
        return self._sighting()

    def _reset(self) -> None:
        assert isinstance(self._driver, Textbook)
        self._textbook = self._driver
        self._lookout = self._driver.loop.observer = Lookout(self._ancestors)
        super()._reset()

    def _wants_pause(self) -> bool:
        return self._lookout.distance == 0

    def _sighting(self) -> Sighting | None:
        loop, translator = self._textbook.loop, self._textbook.translator
        if not (fates := self._lookout.conclude(loop)):
            return None
        fate = most_telling(fates)
        node_id, step, entry, player, scores, threshold, verdict, twin = fates[fate]
        if loop.status == DEAD_START and loop.deadlock:
            fate, verdict = "pruned", PRUNED + loop.deadlock[0]
        return Sighting(
            fate=fate,
            node=translator.node(node_id, self._ancestors.boxes_of(entry), player, *scores),
            step=step,
            pushes=pushes_from(entry, self._ancestors),
            threshold=None if threshold in (NO_PRIORITY, LAST_PRIORITY) else threshold,
            rule=translator.verdict_name(verdict) if verdict >= PRUNED else None,
            twin=None if twin == NONE else twin,
        )
