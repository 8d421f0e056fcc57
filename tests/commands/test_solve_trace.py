"""`sokoscope solve --trace`."""

import json

import pytest
from support.commands import CORRIDOR, NO_GOAL, PAIR, SOLVED, STUCK, records, run, titled

from sokoscope.solver.traces.trace import read_trace


@pytest.mark.parametrize("board", [PAIR, STUCK, SOLVED])
@pytest.mark.parametrize("algorithm", ["auto", "bfs"])
def test_the_trace_has_the_steps_and_the_answer(board, algorithm, tmp_path):
    path = tmp_path / "a.trace"
    [record] = records("solve", "-", "-i", algorithm, "--trace", path, input=board)
    trace = read_trace(path.read_bytes())
    assert (trace.steps, trace.answer, trace.warnings) == (record["expanded"], record["lurd"], [])


def test_on_standard_output_the_trace_stands_alone():
    result = run("solve", "-", "-i", "astar", "--trace", "-", "--json", input=CORRIDOR)
    assert result.stdout.splitlines()[-1] == "solution RR"
    assert json.loads(result.stderr)["lurd"] == "RR"


@pytest.mark.parametrize(
    ("text", "flags", "said"),
    [
        (titled(a=CORRIDOR, b=PAIR), ["--trace", "a.trace"], "--level"),
        (PAIR, ["--trace", "a.trace", "-i", "fess"], "choose from bfs"),
        (PAIR, ["--trace", "./levels.xsb"], "overwrite"),
        (PAIR, ["--trace", "no/a.trace"], "cannot write the trace"),
        (NO_GOAL, ["--trace", "a.trace"], "Invalid"),
    ],
)
def test_a_refusal_writes_nothing(text, flags, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "levels.xsb").write_text(text)
    result = run("solve", "levels.xsb", *flags)
    assert result.exit_code == 2
    assert said in result.output
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]
