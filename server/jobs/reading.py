"""A collection, as the page lists it."""

from typing import Any

from sokoscope.server.protocol import describe
from sokoscope.solver.formats import Collection, read, stored_solutions
from sokoscope.solver.level import Level


def read_upload(body: bytes) -> dict[str, Any]:
    return listing(read(body))


def listing(collection: Collection) -> dict[str, Any]:
    return {
        "title": collection.title,
        "notes": collection.notes,
        "warnings": collection.warnings,
        "levels": [_entry(level) for level in collection],
    }


def _entry(level: Level) -> dict[str, Any]:
    return {
        "title": level.title,
        "description": level.description,
        "author": level.author,
        "notes": level.notes,
        "rows": level.rows,
        "boxes": level.boxes,
        "error": describe(level.error) if level.error else None,
        "warnings": level.warnings,
        "solutions": [solution.lurd for solution in stored_solutions(level)],
    }
