"""Tells the pages whether the engine is compiled."""

from flask import Flask

from sokoscope.server.workers.compiling import engine_state


def register_engine_state(app: Flask) -> None:
    def told() -> dict[str, str]:
        return {"engine": engine_state()}

    app.context_processor(told)
    app.add_url_rule("/internal/engine", "engine", told)
