"""Write the page's types for all that crosses the wire, from the server's own. Needs Node.js."""

import json
import pkgutil
import subprocess
from collections.abc import Generator
from typing import Any, TypedDict, get_args, get_origin, get_type_hints

import msgspec
from environment import ROOT, node_tool

from sokoscope.server import protocol
from sokoscope.server.bootstrap import Bootstrap
from sokoscope.server.jobs import JOBS, collections, traces
from sokoscope.server.lessons import catalog, staging
from sokoscope.server.refusals import Refusal
from sokoscope.server.rooms import messages
from sokoscope.server.workers.worker.questions import QUESTIONS
from sokoscope.solver.search import insight, offer, snapshot

TARGET = ROOT / "static/js/net/wire.d.ts"
JOB_FUNCTIONS = {name: pkgutil.resolve_name(job.function) for name, job in JOBS.items()}


def request_of(function: Any) -> Any:
    return next(iter(get_type_hints(function).values()))


def result_of(function: Any) -> Any:
    """What it returns at last, if it is sliced."""
    hint = get_type_hints(function)["return"]
    return get_args(hint)[2] if get_origin(hint) is Generator else hint


def table(name: str, types: dict[str, Any]) -> Any:
    return TypedDict(name, types)  # type: ignore[operator]


def sent_types() -> dict[str, Any]:
    """The classes that these hold come along, under their own names."""
    classes = [
        protocol.Frame,
        messages.RoomParts,
        Bootstrap,
        messages.Hosted,
        collections.CollectionSummary,
        catalog.LessonSummary,
        catalog.FaultyLesson,
        staging.StagedLesson,
        Refusal,
        traces.ServedTrace,
        table("Jobs", {name: result_of(function) for name, function in JOB_FUNCTIONS.items()}),
        table("Answers", {name: result_of(function) for name, function in QUESTIONS.items()}),
    ]
    return {kind.__name__: kind for kind in classes} | {
        "Landmark": offer.Landmark,
        "RunState": protocol.RunState,
        "Speed": protocol.Speed,
        "Method": insight.Method,
        "Verdict": snapshot.Verdict,
        "Question": protocol.Question,
    }


def define(types: dict[str, Any]) -> dict[str, Any]:
    schemas, classes = msgspec.json.schema_components(types.values())
    return dict(zip(types, schemas, strict=True)) | classes


def whole_schema() -> dict[str, Any]:
    sent = define(sent_types())
    # A request may leave out a field that has a default, but only a refusal is sent without it.
    for name in sent.keys() - {Refusal.__name__}:
        fields = sent[name].get("properties", {})
        if defaulted := [field for field in fields if "default" in fields[field]]:
            sent[name]["required"] += defaulted
    requests = {name: request_of(function) for name, function in JOB_FUNCTIONS.items()}
    definitions = define({"JobRequests": table("JobRequests", requests)}) | sent
    everything = {name: {"$ref": f"#/$defs/{name}"} for name in definitions}
    return {"title": "Wire", "properties": everything, "$defs": definitions}


def for_json2ts(schema: dict[str, Any]) -> dict[str, Any]:
    """It reads an older draft of JSON Schema than msgspec writes."""
    if "prefixItems" in schema:
        schema["items"] = schema.pop("prefixItems")
    if schema.get("type") == "object":
        schema.setdefault("additionalProperties", "properties" not in schema)
    return {"$ref": schema["$ref"]} if "$ref" in schema else schema


def main() -> None:
    schema = json.loads(json.dumps(whole_schema()), object_hook=for_json2ts)
    banner = "// Written by scripts/wire_types.py. Do not edit."
    command = [node_tool("json2ts"), "--no-unknownAny", "--maxItems=-1", "--bannerComment", banner]
    TARGET.write_bytes(subprocess.check_output(command, input=json.dumps(schema).encode()))


if __name__ == "__main__":
    main()
