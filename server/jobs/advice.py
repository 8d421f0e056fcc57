"""Hints, the coach and the analysis."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from sokoscope.server.jobs import takes_json
from sokoscope.server.protocol import Count
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.limits import MAX_SIDE
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.slices import Slices
from sokoscope.solver.tools import coach
from sokoscope.solver.tools.analysis.report import Analysis, analyze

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
    """How many pushes, or 0 for all of them."""
    algorithm: Literal["auto", "optimal"] = "auto"
    cost: Literal["pushes", "moves"] = "pushes"
    time_limit: Seconds = 5


class _CoachRequest(_AdviceRequest, frozen=True):
    moves: Moves = ""
    known_solvable: Count | None = None
    """How many of the moves are already proved harmless."""
    time_limit: Seconds = 2


class _AnalysisRequest(_AdviceRequest, frozen=True):
    time_limit: Seconds = 5


class Review(coach.Diagnosis, frozen=True):
    last_solvable: coach.Rewind | None = None


class SentAnalysis(Analysis, kw_only=True):
    optimal_solutions: str | None = None  # type: ignore[assignment]
    """In digits, since it can outgrow JavaScript's numbers."""


@takes_json
def hint(asked: _HintRequest) -> Slices[coach.HintFields]:
    settings = Settings(
        algorithm=asked.algorithm,
        cost=asked.cost,
        time_limit=asked.time_limit,
        memory_limit=MEGABYTES,
    )
    return (yield from coach.hint(asked.board, asked.moves, asked.depth, settings)).as_dict()


@takes_json
def review(asked: _CoachRequest) -> Slices[Review]:
    diagnosis, rewind = yield from coach.review(
        asked.board, asked.moves, asked.time_limit, MEGABYTES, asked.known_solvable
    )
    return Review(**msgspec.structs.asdict(diagnosis), last_solvable=rewind)


@takes_json
def analysis(asked: _AnalysisRequest) -> Slices[SentAnalysis]:
    settings = Settings(time_limit=asked.time_limit, memory_limit=MEGABYTES)
    found = yield from analyze(asked.board, settings)
    digits = None if found.optimal_solutions is None else str(found.optimal_solutions)
    return msgspec.structs.replace(
        SentAnalysis(**msgspec.structs.asdict(found)), optimal_solutions=digits
    )
