"""The routes by which traces come and go. None lists them, and only the served one is given out."""

from collections.abc import Callable

import msgspec
from flask import Blueprint, Response, request

from sokoscope.server.caps import AdmissionControl, trace_too_large
from sokoscope.server.http.uploads import arriving
from sokoscope.server.jobs import Job
from sokoscope.server.library import Library
from sokoscope.server.protocol import TRACE_HEAD_BYTES
from sokoscope.server.traces.served import Served
from sokoscope.server.traces.store import TraceStore
from sokoscope.solver.search.inspect.opening import TraceName

_DESCRIBE = Job("sokoscope.server.jobs.traces:describe_served")


def trace_routes(
    store: TraceStore,
    served: Served | None,
    library: Library,
    admission: AdmissionControl,
    perform: Callable[[Job, bytes], Response],
) -> Blueprint:
    routes = Blueprint("traces", __name__, url_prefix="/traces")

    @routes.get("/limit")
    def limit() -> dict[str, int]:
        return {"limit": admission.visitor(request.environ).caps.trace_bytes}

    @routes.post("")
    def upload() -> dict[str, str]:
        visitor = admission.visitor(request.environ)
        caps = visitor.caps
        release = admission.admit_job(visitor)
        try:
            with arriving(admission, visitor, caps.trace_bytes, trace_too_large(caps)) as pieces:
                return {"id": store.add(pieces, caps).id}
        finally:
            release()

    @routes.get("/served")
    def describe() -> Response | dict[str, None]:
        if served is None:
            return {"served": None}
        stored = served.current()
        name = TraceName.of(stored.id, served.name)
        asked = (name, stored.read(0, TRACE_HEAD_BYTES), stored.growing, library)
        return perform(_DESCRIBE, msgspec.msgpack.encode(asked))

    @routes.get("/served/<trace_id>")
    def content(trace_id: str) -> Response:
        stored = served and served.current()
        if not stored or stored.id != trace_id or stored.growing:
            return Response(status=204)
        return Response(stored.pieces(), mimetype="application/octet-stream")

    return routes
