"""Write the page's types for all that crosses the wire, from the server's own. Needs Node.js."""

import json
import pkgutil
import subprocess
from collections.abc import Generator
from typing import Any, TypedDict, get_args, get_origin, get_type_hints

import msgspec
from environment import ROOT, node_tool

from sokoscope.server import protocol
from sokoscope.server.jobs import JOBS, collections
from sokoscope.server.refusals import Refusal
from sokoscope.server.rooms import messages
from sokoscope.solver.search import insight, snapshot
from sokoscope.solver.search.inspect import views
from sokoscope.solver.search.result import ResultFields

TARGET = ROOT / "static/js/net/wire.d.ts"


def result_of(function: Any) -> Any:
    """What it returns at last, if it is sliced."""
    hint = get_type_hints(function)["return"]
    return get_args(hint)[2] if get_origin(hint) is Generator else hint


def table(name: str, types: dict[str, Any]) -> Any:
    return TypedDict(name, types)  # type: ignore[operator]


def named_types() -> dict[str, Any]:
    """The classes that these hold come along, under their own names."""
    jobs = {name: pkgutil.resolve_name(job.function) for name, job in JOBS.items()}
    classes = [
        protocol.Frame,
        messages.Parts,
        messages.Hosted,
        collections.CollectionSummary,
        Refusal,
        table("Jobs", {name: result_of(function) for name, function in jobs.items()}),
        table(
            "Answers",
            {
                "frontier": list[snapshot.Node],
                "inspect": views.NodeDetail | None,
                "tree": views.TreeChunk,
                "statistics": views.Statistics,
                "solution-path": list[int],
                "true-cost": ResultFields | None,
            },
        ),
    ]
    return {kind.__name__: kind for kind in classes} | {
        "Landmark": protocol.Landmark,
        "RunState": protocol.RunState,
        "Speed": protocol.Speed,
        "Method": insight.Method,
        "Verdict": snapshot.Verdict,
        "Question": messages.Question,
    }


def as_sent(schema: dict[str, Any]) -> dict[str, Any]:
    """msgspec describes what it would accept, in a newer draft than json2ts reads."""
    if "prefixItems" in schema:
        schema["items"] = schema.pop("prefixItems")
    if schema.get("type") == "object":
        schema.setdefault("additionalProperties", "properties" not in schema)
    for name, field in schema.get("properties", {}).items():
        if field.pop("default", ...) is not ... and schema["title"] != Refusal.__name__:
            schema["required"].append(name)
    return schema


def main() -> None:
    types = named_types()
    schemas, classes = msgspec.json.schema_components(types.values())
    definitions = dict(zip(types, schemas, strict=True)) | classes
    fields = {name: {"$ref": f"#/$defs/{name}"} for name in types}
    whole = json.dumps(
        {"title": "Wire", "type": "object", "properties": fields, "$defs": definitions}
    )
    TARGET.write_bytes(
        subprocess.check_output(
            [
                node_tool("json2ts"),
                "--no-unknownAny",
                "--maxItems=-1",
                "--bannerComment=// Written by scripts/wire_types.py. Do not edit.",
            ],
            input=json.dumps(json.loads(whole, object_hook=as_sent)).encode(),
        )
    )


if __name__ == "__main__":
    main()
