"""The HTTP routes that only the page uses. Each hands its work to a worker."""

from collections.abc import Iterator

import msgspec
from flask import Blueprint, Response, request
from gevent.lock import Semaphore
from werkzeug.exceptions import HTTPException

from sokoscope.server import wire
from sokoscope.server.jobs import JOBS
from sokoscope.server.library import Library
from sokoscope.server.pool import Pool
from sokoscope.server.protocol import Problem, RefusedError
from sokoscope.server.transport import while_connected
from sokoscope.solver.limits import MAX_FILE_BYTES

MAX_JOBS = 32
"""At work or uploading. More wait their turn, before their bodies are read."""
_PATIENCE_SECONDS = 30
_COLLECTIONS = "sokoscope.server.jobs.collections"


def internal_routes(library: Library, sliced: Pool, bulk: Pool) -> Blueprint:
    routes = Blueprint("internal", __name__, url_prefix="/internal")
    places = Semaphore(MAX_JOBS)

    @routes.post("/jobs/<name>")
    def job(name: str) -> Response:
        if name not in JOBS:
            raise RefusedError("There is no such job.", 404)
        if not places.acquire(timeout=_PATIENCE_SECONDS):
            raise RefusedError("The server is too busy. Try again in a moment.", 503)
        try:
            if JOBS[name].streamed:
                lines = _lines(sliced, wire.Call(JOBS[name].function, _body()), places)
                return Response(lines, mimetype="application/x-ndjson")
            return _call(sliced if JOBS[name].sliced else bulk, JOBS[name].function, _body())
        finally:
            places.release()

    @routes.get("/collections")
    def collections() -> Response:
        return _call(bulk, f"{_COLLECTIONS}:summaries", msgspec.msgpack.encode(library))

    @routes.get("/collections/<key>")
    def collection(key: str) -> Response:
        return _call(bulk, f"{_COLLECTIONS}:contents", msgspec.msgpack.encode((library, key)))

    routes.register_error_handler(RefusedError, lambda e: _refusal(e.problem, e.status))
    routes.register_error_handler(HTTPException, lambda e: _refusal(Problem(e.description), e.code))
    return routes


def _body() -> bytes:
    request.max_content_length = MAX_FILE_BYTES + 1
    if (request.content_length or 0) <= MAX_FILE_BYTES:
        body = request.get_data(cache=False)
        if len(body) <= MAX_FILE_BYTES:
            return body
    raise RefusedError(f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.", 413)


def _call(pool: Pool, function: str, body: bytes) -> Response:
    with while_connected(request.environ):
        json = pool.least_busy().ask(wire.Call(function, body))
    return Response(bytes(json), mimetype="application/json")


def _lines(pool: Pool, call: wire.Call, places: Semaphore) -> Iterator[bytes]:
    """A line of JSON for each report. A client that has gone shows as a failed write."""
    try:
        with places:  # the route has given its place back by now
            for report in pool.least_busy().follow(call):
                yield bytes(report) + b"\n"
    except RefusedError as error:
        yield msgspec.json.encode({"error": error.problem}) + b"\n"


def _refusal(problem: Problem, status: int) -> Response:
    return Response(msgspec.json.encode({"error": problem}), status, mimetype="application/json")
