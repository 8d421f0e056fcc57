"""Puts the server together."""

import mimetypes
import os
from importlib.resources import files
from wsgiref.types import WSGIApplication

from flask import Flask, Response

from sokoscope.server.events import register_events
from sokoscope.server.guard import SECURITY_HEADERS, Guard
from sokoscope.server.internal import internal_routes
from sokoscope.server.library import Library
from sokoscope.server.pages import register_pages
from sokoscope.server.pool import Pool
from sokoscope.server.runs import Runs, default_megabytes
from sokoscope.server.transport import create_socketio

MAX_SEARCH_WORKERS = 8
WARM_SEARCH_WORKERS = 2
HEAVY_WORKERS = 2
BULK_WORKERS = 2


def create_app(library: Library, host: str, megabytes: int | None) -> WSGIApplication:
    """Also starts the workers."""
    for extension, kind in ((".js", "text/javascript"), (".css", "text/css")):
        mimetypes.add_type(kind, extension)  # Windows' registry may say otherwise
    app = Flask(
        __name__,
        static_folder=str(files("sokoscope.static")),
        template_folder=str(files("sokoscope.templates")),
    )
    app.after_request(_secure)
    spare_cores = min((os.cpu_count() or 1) - 1, MAX_SEARCH_WORKERS)
    searching = Pool(max(spare_cores, WARM_SEARCH_WORKERS), warm=WARM_SEARCH_WORKERS)
    register_pages(app)
    app.register_blueprint(internal_routes(library, searching, Pool(BULK_WORKERS, warm=1)))
    runs = Runs(searching, Pool(HEAVY_WORKERS, warm=0), megabytes or default_megabytes())
    register_events(create_socketio(app), runs)
    return Guard(app, host)


def _secure(response: Response) -> Response:
    response.headers.update(SECURITY_HEADERS)
    return response
