"""A search as a notebook shows it. The solver finds this by an entry point in pyproject.toml."""

from dataclasses import replace
from html import escape

from sokoscope.server.export.page import offline_page
from sokoscope.server.export.recording import ExportRecorder
from sokoscope.solver.search.inspect.watched import WatchedSearch
from sokoscope.solver.search.search import Search
from sokoscope.solver.slices import finish

SECONDS = 5

# The sandbox keeps the page out of the notebook's origin, and so away from its kernel.
# Scaled down, it has room for its tabs beside the board in a cell of the usual width.
_FRAME = (
    '<div style="height: 576px; overflow: clip; border: 1px solid #8886">'
    '<iframe title="Sokoscope explorer" sandbox="allow-scripts allow-downloads" '
    'allow="clipboard-write" style="width: 125%; max-width: none; height: 125%; border: 0; '
    'transform: scale(0.8); transform-origin: 0 0" srcdoc="{page}"></iframe></div>'
)


def explorer(search: Search) -> str:
    """Records a twin, so the search stays where it is, and opens as near to there as it can."""
    asked = search.settings
    capped = replace(asked, time_limit=min(asked.time_limit or SECONDS, SECONDS))
    recorder = ExportRecorder(WatchedSearch(search.level, capped), search.level.title)
    recorded = finish(recorder.record())
    if search.status == "searching":
        step = min(search.step, recorder.last_step)
    else:
        step = recorder.last_step + 1  # the end
    page = offline_page(recorded | {"shortfall": recorder.shortfall(asked), "step": step})
    return _FRAME.format(page=escape(page.encode(errors="replace").decode()))
