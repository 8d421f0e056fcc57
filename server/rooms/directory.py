"""All the rooms, by code."""

import hashlib
import hmac
import secrets
from time import monotonic

from sokoscope.server.caps import Visitor
from sokoscope.server.refusals import RefusedError
from sokoscope.server.rooms.room import Room

MAX_ROOMS = 100
ABANDONED_SECONDS = 30 * 60
LONGEST_SECONDS = 12 * 60 * 60
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words
_CODE_LENGTH = 5


def code_of(secret: str) -> str:
    """The code follows from the secret, so a presenter gets it back from a restarted server."""
    digest = hashlib.sha256(secret.encode()).digest()
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:_CODE_LENGTH])


class Directory:
    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}

    def find(self, code: str) -> Room:
        if room := self._rooms.get(code.strip().upper()):
            return room
        raise RefusedError(
            "No room has that code. Check it with the presenter.", code="no_such_room"
        )

    def host(self, secret: str | None, visitor: Visitor) -> Room:
        secret = secret or self._unused_secret()
        code = code_of(secret)
        if room := self._rooms.get(code):
            if not hmac.compare_digest(room.secret, secret):
                raise RefusedError(
                    "Another room has taken that code. Start a new one.", code="room_code_taken"
                )
            return room
        if len(self._rooms) >= MAX_ROOMS:
            raise RefusedError(
                "The server holds {limit} rooms already. Try again later.",
                code="too_many_rooms",
                limit=MAX_ROOMS,
            )
        most = visitor.caps.rooms_an_address
        if sum(room.address == visitor.address for room in self._rooms.values()) >= most:
            raise RefusedError(
                "One address can hold {limit} rooms at most. End one first.",
                code="address_rooms",
                limit=most,
            )
        room = self._rooms[code] = Room(code, secret, visitor.address)
        return room

    def _unused_secret(self) -> str:
        while code_of(secret := secrets.token_hex(16)) in self._rooms:
            pass
        return secret

    def close(self, room: Room, status: str) -> None:
        del self._rooms[room.code]
        room.close(status)

    def expire(self, now: float | None = None) -> None:
        now = now or monotonic()
        for room in list(self._rooms.values()):
            alone = now - (room.left_alone or now)
            if alone > ABANDONED_SECONDS or now - room.began > LONGEST_SECONDS:
                self.close(room, "expired")
