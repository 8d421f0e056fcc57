"""A search as a notebook shows it. The solver finds this by an entry point in pyproject.toml."""

from dataclasses import replace
from html import escape

from sokoscope.server.export.framing import END, Framing
from sokoscope.server.export.page import offline_page
from sokoscope.server.export.plans import stretch
from sokoscope.server.export.recording import ExportRecorder, packed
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
    title, step = search.level.title, search.step if search.status == "searching" else END
    recorder = ExportRecorder(WatchedSearch(search.level, capped), title, stretch(step), asked)
    page = offline_page(title, Framing(step), [packed(finish(recorder.record()))])
    return _FRAME.format(page=escape(page.encode(errors="replace").decode()))
