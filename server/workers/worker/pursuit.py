"""A run on its way to a breakpoint."""

from sokoscope.server.protocol import Hit
from sokoscope.solver.search.inspect.debugging.breakpoint import Breakpoint
from sokoscope.solver.search.inspect.timeline import Timeline


class Pursuit:
    """It outlasts a pause. A breakpoint that the search cannot test raises BreakpointError."""

    def __init__(self, search: Timeline, text: str) -> None:
        self.text = text
        self.hit: Hit | None = None
        self._search = search
        self._breakpoint = Breakpoint.read(text, search.level)
        self._set_off()

    def _set_off(self) -> None:
        self._since = self._step = self._search.step
        self._slices = self._search.run_to(self._breakpoint)

    def go_on(self) -> bool:
        """Use one slice. Whether the breakpoint, or the end, has come."""
        search = self._search
        if search.step != self._step:  # it was moved, past steps that were not tested
            self._set_off()
        try:
            next(self._slices)
        except StopIteration as end:
            place = search.step + (search.status != "searching")
            self.hit = Hit(self.text, end.value, self._since, place)
        self._step = search.step
        return self.hit is not None
