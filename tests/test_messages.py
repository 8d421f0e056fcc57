"""Results and errors carry a code and values, and each code has one whole sentence."""

import ast
import json
import pickle
import re
from collections import defaultdict
from pathlib import Path

import msgspec
import pytest

from sokoscope.server.refusals import RefusedError, describe
from sokoscope.solver import (
    FileError,
    LevelError,
    Result,
    Settings,
    SettingsError,
    load,
    loads,
    solve,
    verify,
)

ROOT = Path(__file__).parents[1]
NODES = [
    (path.relative_to(ROOT), node)
    for folder in ("solver", "server")
    for path in (ROOT / folder).rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    if isinstance(node, ast.Call | ast.ClassDef)
]
LEVEL = loads("######\n#@$ .#\n######")[0]


def calls(*names):
    """Where each is called, with its arguments and its keywords."""
    return [
        (f"{path}:{node.lineno}", node.args, {word.arg: word.value for word in node.keywords})
        for path, node in NODES
        if isinstance(node, ast.Call) and ast.unparse(node.func) in names
    ]


def message_makers():
    classes = [node for _, node in NODES if isinstance(node, ast.ClassDef)]
    names = {"SokoscopeError"}
    while more := {c.name for c in classes if names & set(map(ast.unparse, c.bases))} - names:
        names |= more
    assert {"OverLimitError", "LessonError", "RefusedError"} <= names
    return calls(*names, "Message", "placed", "refusal", "Refusal")


def is_text(node):
    """Whether it is written, or glued together, on the spot."""
    if isinstance(node, ast.Call):
        return re.search(r"^str$|\.(format|join)$", ast.unparse(node.func))
    if isinstance(node, ast.IfExp):
        return is_text(node.body) or is_text(node.orelse)
    return isinstance(node, ast.JoinedStr | ast.BinOp) or (
        isinstance(node, ast.Constant) and node.value
    )


def test_every_error_and_result_has_a_code():
    uncoded = [
        place
        for place, args, keywords in message_makers()
        if args
        and is_text(args[0])
        and not (isinstance(args[0], ast.Constant) and "code" in keywords)
    ]
    results = calls("Result", "Verification", "Analysis", "replace")
    uncoded += [place for place, _, keywords in results if is_text(keywords.get("message"))]
    assert uncoded == []


def test_a_code_has_one_sentence_and_is_given_its_values():
    templates = defaultdict(set)
    for place, args, keywords in message_makers():
        if isinstance(code := keywords.get("code"), ast.Constant):
            templates[code.value].add(args[0].value)
            named = set(re.findall(r"\{(\w+)", args[0].value.replace("{{", "")))
            assert None in keywords or named <= keywords.keys(), place
    assert len(templates) > 100
    assert {code: texts for code, texts in templates.items() if len(texts) > 1} == {}


@pytest.mark.parametrize("algorithm", ["astar", "optimal"])
def test_a_limit_is_named_with_its_value(algorithm):
    result = solve(LEVEL, algorithm=algorithm, memory_limit=0.0001)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.code, copy.values) == ("memory_limit", {"limit": 0.0001})
    record = json.loads(msgspec.json.encode(result.as_dict()))
    assert record["message"] == "Stopped at the memory limit of 0.0001 MB."
    assert (record["code"], record["values"]) == (copy.code, copy.values)


def test_each_of_several_sentences_keeps_its_code():
    solved, minimal = verify(LEVEL, "RR").values["parts"]
    assert (solved["code"], solved["values"]) == ("solved", {"pushes": 2, "moves": 2})
    assert minimal["code"] == "is_minimal"


def test_a_fault_keeps_its_code_wherever_it_is_placed(tmp_path):
    path = tmp_path / "{0} {x}.sok"
    path.write_text(" \n")
    with pytest.raises(FileError) as raised:
        load(path)
    assert str(raised.value) == f"{path}: the file is empty"
    assert raised.value.code == "empty_file"
    assert raised.value.values == {"places": [{"code": "in_file", "values": {"file": str(path)}}]}
    assert solve(loads("######\n#@$@.#\n######")[0]).code == "second_player"


@pytest.mark.parametrize(
    ("error", "text", "code"),
    [
        (FileError("{a} {"), "{a} {", ""),
        (LevelError("{a}", 2, 3), "{a} (row 2, column 3)", ""),
        (LevelError("{n:boxes}", 2, 3, code="c", n=1), "1 box (row 2, column 3)", "c"),
        (RefusedError("no {name}", 404, code="c", name="{x}"), "no {x}", "c"),
    ],
)
def test_errors_keep_their_text_and_code_between_processes(error, text, code):
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), copy.code, copy.values) == (text, code, error.values)
    assert describe(copy) == describe(error)


def test_a_plain_message_has_no_code():
    result = Result(status="limit", message="{mine}")
    assert (result.message, result.code, result.values) == ("{mine}", "", {})


@pytest.mark.parametrize("wrong", [{"threads": 10**30}, {"algorithm": "\ud800"}])
def test_any_value_can_be_sent(wrong):
    with pytest.raises(SettingsError) as raised:
        Settings(**wrong)
    sent = msgspec.msgpack.decode(msgspec.msgpack.encode(describe(raised.value)))
    assert sent["values"]["value"] in sent["message"]
