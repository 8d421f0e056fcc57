"""`sokoscope check`, for a plugin that the server was started with."""

from sokoscope.server.refusals import RefusedError
from sokoscope.solver.formats.loading import ladder_path, load
from sokoscope.solver.plugins.plugin import INSTALLED
from sokoscope.solver.referee.plugins import BUNDLED_TITLES, check
from sokoscope.solver.referee.report import Report
from sokoscope.solver.slices import Slices


def check_plugin(body: bytes) -> Slices[Report]:
    """The body is a plugin's name. It is only ever looked up, never opened."""
    plugin = INSTALLED.get(body.decode(errors="replace"))
    if plugin is None:
        raise RefusedError(
            "The server was not started with that plugin.", 404, code="plugin_not_served"
        )
    ladder = load(ladder_path())
    return check(plugin, [one for one in ladder if one.title in BUNDLED_TITLES])
