"""What the Compare page needs to find where two lanes part, and why.

Each job is about one lane, because traces and plugins are held in different workers.
"""

from time import perf_counter
from typing import Annotated

from msgspec import Meta, Struct

from sokoscope.server.jobs import takes_json
from sokoscope.server.jobs.advice import MEGABYTES
from sokoscope.server.workers.worker.timelines import timeline_of
from sokoscope.solver.search.inspect.opening import SearchName
from sokoscope.solver.search.inspect.timeline import Timeline
from sokoscope.solver.slices import Slices
from sokoscope.solver.tools.parting import RivalPlace, Stance, Trail, stance_at, trail_of

MOST_STEPS = 50_000
SECONDS = 10


class _LaneRequest(Struct, frozen=True, forbid_unknown_fields=True):
    search: SearchName
    step: Annotated[int, Meta(ge=1, le=MOST_STEPS)]
    rival: RivalPlace | None = None

    def open(self) -> Timeline:
        return timeline_of(self.search.capped(memory_limit=MEGABYTES))


@takes_json
def trail(asked: _LaneRequest) -> Slices[Trail]:
    """Up to the step, or as far as there is time for."""
    return trail_of(asked.open(), asked.step, perf_counter() + SECONDS)


@takes_json
def stance(asked: _LaneRequest) -> Slices[Stance]:
    return stance_at(asked.open(), asked.step, asked.rival)
