"""A solution, streamed as it gets shorter. static/js/solution/shorten.js reads the lines."""

from collections.abc import Generator
from time import perf_counter

import msgspec

from sokoscope.server.jobs import takes_json
from sokoscope.server.jobs.verifying import PROOF_MEGABYTES
from sokoscope.solver.errors import MoveError
from sokoscope.solver.formats import read_moves
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.solution import replay
from sokoscope.solver.search.result import ResultFields
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.slices import YIELD_SECONDS
from sokoscope.solver.tools.optimizing import Optimizer

_SECONDS = 20
_SECONDS_BETWEEN_LINES = 0.2
_WORK_PER_LINE = 10  # times as long as the last line took, so that a long solution gets on


class _OptimizeRequest(msgspec.Struct):
    rows: tuple[str, ...]
    lurd: str
    cost: str = "pushes"


class Optimized(ResultFields):
    done: bool


@takes_json
def stream(request: _OptimizeRequest) -> Generator[dict[str, str] | None, None, Optimized]:
    settings = Settings(cost=request.cost, time_limit=_SECONDS, memory_limit=PROOF_MEGABYTES)
    sent = replay(Level(request.rows), read_moves(request.lurd))
    if not sent.solved:
        raise MoveError("these moves do not solve the level", code="not_a_solution")
    optimizer = Optimizer(sent, settings)
    due = 0.0
    while not optimizer.run(seconds=YIELD_SECONDS):
        line = None
        if (now := perf_counter()) > due:
            if (best := optimizer.result().solution) and best is not sent:
                sent, line = best, {"lurd": best.lurd}
            due = now + max(_SECONDS_BETWEEN_LINES, _WORK_PER_LINE * (perf_counter() - now))
        yield line
    return {**optimizer.result().as_dict(), "done": True}
