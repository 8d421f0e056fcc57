"""Hands each socket event to the client that sent it."""

from typing import Any

from flask_socketio import SocketIO
from socketio import exceptions

from sokoscope.server.caps import AdmissionControl
from sokoscope.server.realtime.client import Client
from sokoscope.server.realtime.websocket import ANY_EVENT, Connection
from sokoscope.server.refusals import RefusedError
from sokoscope.server.rooms.directory import Directory
from sokoscope.server.workers.runs import Runs


def register_events(
    socketio: SocketIO, runs: Runs, rooms: Directory, admission: AdmissionControl
) -> None:
    clients: dict[str, Client] = {}

    def connect(sid: str, environ: dict[str, Any], _auth: object = None) -> None:
        connection = Connection(socketio, sid, environ)
        try:
            clients[sid] = Client(connection, runs, rooms, admission, admission.visitor(environ))
        except RefusedError as error:
            raise exceptions.ConnectionRefusedError(str(error), error.message.as_dict()) from None

    def disconnect(sid: str, *_: object) -> None:
        if sid in clients:
            clients.pop(sid).leave()

    def receive(sid: str, text: str) -> dict[str, Any] | None:
        return clients[sid].handle(text) if sid in clients else None

    # Straight on the Socket.IO server: these need no Flask request, which costs time to build.
    socketio.server.on("connect", connect)
    socketio.server.on("disconnect", disconnect)
    socketio.server.on(ANY_EVENT, receive)
