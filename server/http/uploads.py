"""A request's body, within its limits of size and time."""

from collections.abc import Iterator
from contextlib import contextmanager

import gevent
from flask import request

from sokoscope.server.caps import AdmissionControl, Visitor
from sokoscope.server.refusals import RefusedError

_UPLOAD_SECONDS = 60
_CHUNK_BYTES = 2**16


@contextmanager
def arriving(
    admission: AdmissionControl, visitor: Visitor, most: int, too_large: RefusedError
) -> Iterator[Iterator[bytes]]:
    """Its pieces, counted as they arrive, which bounds what unfinished uploads can hold."""
    if (request.content_length or 0) > most:
        raise too_large
    request.max_content_length = most + 1

    def pieces() -> Iterator[bytes]:
        size = 0
        while piece := request.stream.read(_CHUNK_BYTES):
            admission.admit_upload(visitor, len(piece))
            if (size := size + len(piece)) > most:
                raise too_large
            yield piece

    slow = RefusedError("The upload took too long.", 408, code="upload_too_slow")
    with gevent.Timeout(_UPLOAD_SECONDS, slow):
        yield pieces()
