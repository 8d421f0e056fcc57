"""Hints, the coach and the analysis. static/js/net/advice.js describes what they answer."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from sokoscope.server.protocol import Count
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.limits import MAX_SIDE
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.slices import Slices
from sokoscope.solver.tools import coach
from sokoscope.solver.tools.analysis.report import analyze

MEGABYTES = 256

# Replaying is not sliced, so a game must be short enough to hold nobody up.
Moves = Annotated[str, Meta(max_length=50_000, pattern=r"\A[lurdLURD]*\Z")]
Seconds = Annotated[float, Meta(gt=0, le=60)]


class _AdviceRequest(Struct, frozen=True, forbid_unknown_fields=True):
    level: Annotated[str, Meta(max_length=4 * MAX_SIDE**2)]

    @property
    def board(self) -> Level:
        return Level(tuple(self.level.split("\n")))


class _HintRequest(_AdviceRequest, frozen=True):
    moves: Moves = ""
    depth: Count = 1
    algorithm: Literal["auto", "optimal"] = "auto"
    cost: Literal["pushes", "moves"] = "pushes"
    time_limit: Seconds = 5


class _CoachRequest(_AdviceRequest, frozen=True):
    moves: Moves = ""
    known_solvable: Count | None = None
    time_limit: Seconds = 2


class _AnalysisRequest(_AdviceRequest, frozen=True):
    time_limit: Seconds = 5


def hint(body: bytes) -> Slices[dict[str, Any]]:
    asked = msgspec.json.decode(body, type=_HintRequest)
    settings = Settings(
        algorithm=asked.algorithm,
        cost=asked.cost,
        time_limit=asked.time_limit,
        memory_limit=MEGABYTES,
    )
    return (yield from coach.hint(asked.board, asked.moves, asked.depth, settings)).as_dict()


def review(body: bytes) -> Slices[dict[str, Any]]:
    asked = msgspec.json.decode(body, type=_CoachRequest)
    diagnosis, rewind = yield from coach.review(
        asked.board, asked.moves, asked.time_limit, MEGABYTES, asked.known_solvable
    )
    return {**msgspec.structs.asdict(diagnosis), "last_solvable": rewind}


def analysis(body: bytes) -> Slices[dict[str, Any]]:
    asked = msgspec.json.decode(body, type=_AnalysisRequest)
    settings = Settings(time_limit=asked.time_limit, memory_limit=MEGABYTES)
    found = yield from analyze(asked.board, settings)
    digits = None if found.optimal_solutions is None else str(found.optimal_solutions)
    return {**msgspec.structs.asdict(found), "optimal_solutions": digits}
