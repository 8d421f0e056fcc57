"""The QR code of a room's address."""

import segno

from sokoscope.server.refusals import RefusedError

_LONGEST = 400


def picture(body: bytes) -> dict[str, str]:
    if not 0 < len(body) <= _LONGEST:
        raise RefusedError(
            "A QR code takes an address of 1 to {limit} characters.",
            code="qr_length",
            limit=_LONGEST,
        )
    return {"image": segno.make_qr(body, error="m").svg_data_uri(light="#fff", omitsize=True)}
