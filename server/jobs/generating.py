"""New levels, streamed as they improve. static/js/net/generating.js describes the lines."""

from collections.abc import Generator
from time import perf_counter
from typing import Any

import msgspec

from sokoscope.server.bootstrap import MAX_GENERATED
from sokoscope.solver.errors import SettingsError
from sokoscope.solver.tools.generator.recipe import Recipe
from sokoscope.solver.tools.generator.series import generate

_SECONDS_BETWEEN_DRAFTS = 0.06


def stream(body: bytes) -> Generator[dict[str, Any] | None, None, dict[str, bool]]:
    recipe = msgspec.json.decode(body, type=Recipe)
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
            progress = {"rooms": draft.rooms, "progress": draft.progress, "final": draft.final}
            yield {"draft": draft.as_dict() | progress}
        else:
            yield None
    return {"done": True}
