"""New levels, streamed as they improve."""

from collections.abc import Generator
from time import perf_counter
from typing import TypedDict

from sokoscope.server.bootstrap import MAX_GENERATED
from sokoscope.server.jobs import takes_json
from sokoscope.solver.errors import SettingsError
from sokoscope.solver.tools.generator.recipe import Recipe
from sokoscope.solver.tools.generator.series import DraftFields, generate

_SECONDS_BETWEEN_DRAFTS = 0.06


class SentDraft(DraftFields):
    rooms: int
    progress: float
    final: bool


class GenerationLine(TypedDict, total=False):
    draft: SentDraft
    done: bool


@takes_json
def stream(recipe: Recipe) -> Generator[GenerationLine | None, None, GenerationLine]:
    if recipe.count > MAX_GENERATED:
        raise SettingsError(
            "the page makes at most {limit} levels at a time",
            code="too_many_to_generate",
            limit=MAX_GENERATED,
        )
    sent_at = 0.0
    for draft in generate(recipe):
        if draft and (draft.final or perf_counter() > sent_at + _SECONDS_BETWEEN_DRAFTS):
            sent_at = perf_counter()
            sent = SentDraft(
                **draft.as_dict(), rooms=draft.rooms, progress=draft.progress, final=draft.final
            )
            yield {"draft": sent}
        else:
            yield None
    return {"done": True}
