"""The trace format, and traces as programs and shells really write them."""

import math
import random

import pytest
from support.interpreted import run_both_ways
from support.oracle import level_of

from sokoscope.solver.slices import finish
from sokoscope.solver.traces.errors import TraceError, TraceLevelError, TraceLimitError
from sokoscope.solver.traces.lines import position_line
from sokoscope.solver.traces.trace import Trace, TraceLimits, is_trace, read_trace

LEVEL = "level [7#|#5-#|#@-$--#|#-$-2.#|7#]\n"
STEPS = """\
expand 3,2 3,4 4,3 h=4
new 3,4 3,5 4,3 h=3.5
pruned 4,3 3,4 4,4 why=two in a row g=1
expand 3,4 4,3 3,5
"""
TRACE = LEVEL + STEPS
CORRIDOR = "level [6#|#@$-.#|6#]\n"


def said(trace):
    return [line._replace(number=0) for line in trace]


def refusal(text, *arguments, kind=TraceError):
    with pytest.raises(kind) as caught:
        read_trace(text, *arguments)
    return caught.value.code, caught.value.values.get("line")


def test_lines_and_their_links():
    start, first, new, pruned, second = read_trace(TRACE)
    assert (start.kind, first.kind, first.node, first.parent) == ("start", "expand", 0, None)
    assert (new.number, new.step, new.node, new.parent, new.h, new.g) == (3, 1, 1, 1, 3.5, None)
    assert (pruned.why, pruned.g, pruned.boxes) == ("two in a row", 1, ((3, 4), (4, 4)))
    assert (second.step, second.node, second.parent, second.state) == (2, 1, 1, new.state)


VARIANTS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no last line end": lambda text: text.rstrip().encode(),
    "colours": lambda text: text.replace("new", "\x1b[1;32mnew\x1b[0m").encode(),
    "indented": lambda text: text.replace("\n", "\n\t  ").replace("expand", "EXPAND:").encode(),
    "tuples": lambda text: text.replace("3,2 3,4 4,3", "(3, 2) [(3, 4), (4, 3)]").encode(),
    "labels": lambda text: text.replace("3,2 3,4 4,3", "player=(3,2) boxes={3,4; 4,3}").encode(),
    "printf": lambda text: text.replace("h=4", "depth=0, max_h=9, h = 4.000000").encode(),
    "decimal comma": lambda text: text.replace("3.5", "3,5").encode(),
    "ratio": lambda text: text.replace("3.5", "7/2").encode(),
    "exponent": lambda text: text.replace("3.5", "3.5e+00").encode(),
    "own output": lambda text: text.replace(
        "\n",
        "\nlevel 3\nnew best é\npruned 1,234 nodes\nrestarting\ncost 12\nfrom the start\n"
        "trace on\nsolution found in 3 s\n\n#@$.#\n",
    ).encode("cp1252"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_variants_read_the_same_in_pieces_of_any_size(variant):
    data = VARIANTS[variant](TRACE)
    assert is_trace(data)
    for size in (1, 3, len(data)):
        trace = Trace()
        for at in range(0, len(data), size):
            trace.feed(data[at : at + size])
        trace.close()
        assert said(trace) == said(read_trace(TRACE))
        assert trace.answer is None
        warned = [warning.code for warning in trace.warnings]
        assert warned == ["trace_solution_skipped"] * (variant == "own output")


@pytest.mark.parametrize(
    "text",
    ["#####\n#@$.#\n#####\nnew 1,2\n", 'print("expand 2,2 2,3")\n', "Level [5#|#@$.#|5#]\nRR\n"],
)
def test_levels_and_programs_are_no_traces(text):
    assert not is_trace(text.encode())


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("inf", math.inf),
        ("Infinity", math.inf),
        ("1.79769e+308", math.inf),
        ("2147483647", 2147483647),
        ("-0.02", -0.02),
        ("0.3333333333333333", 0.333333),
        ("None", None),
        ("-nan", None),
        ("2, f=3", 2),
        ("1.001, f=3", 1.001),
    ],
)
def test_values(written, value):
    assert read_trace(f"{CORRIDOR}expand 2,2 2,3 h={written}\n")[1].h == value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (LEVEL + "expand 2,1 2,3 3,2\n", ("trace_from_0", 2)),
        (LEVEL + "from 0\nexpand 3,2 3,4 4,3\n", ("trace_from_1", 3)),
        (LEVEL + "expand 2,3 4,3 3,4\nexpand 4,3 5,3 3,4\n", None),
        (CORRIDOR + "expand 2,2 3,2\n", ("trace_column_first", 2)),
        (CORRIDOR + "expand 1,1 2,1\n", ("trace_column_first_from_0", 2)),
        (TRACE + "new 3,5 3,6 4,x\n", ("trace_bad_square", 6)),
        (TRACE + "new 3,5 3,6 4,3 h=%d\n", ("trace_bad_value", 6)),
        ("trace 2\n" + TRACE, ("trace_too_new", 1)),
        (TRACE + CORRIDOR, ("trace_second_level", 6)),
        ("level [5#|#-$.#|5#]\n", ("no_player", 1)),
        (LEVEL + "expand 3 2 3 4 4 3\n", ("trace_empty", 2)),
        ("", ("trace_empty", None)),
    ],
)
def test_a_refusal_names_the_cause_and_the_line(text, expected):
    if expected:
        assert refusal(text) == expected
    else:  # this start reads the same either way, so only a warning is safe
        assert [warning.code for warning in read_trace(text).warnings] == ["trace_column_first"]


def test_from_0():
    assert said(read_trace(LEVEL + "from 0\nexpand 2,1 2,3 3,2\n")) == said(
        read_trace(LEVEL + "expand 3,2 3,4 4,3\n")
    )


def test_a_level_given_apart():
    level, other = read_trace(TRACE).level, level_of("######|#@$ .#|######")
    assert refusal(STEPS, kind=TraceLevelError) == ("trace_needs_level", None)
    assert said(read_trace(STEPS, level)) == said(read_trace(TRACE, other))
    assert read_trace(STEPS, other).misfit.code == "trace_misfit"


@pytest.mark.parametrize(
    ("squares", "possible"),
    [
        ("3,4 3,6 4,3", True),  # two pushes away
        ("3,4 1,4 4,3", False),
        ("3,4 -1,99999999999 4,3", False),
        ("3,4 4,3 4,3", False),
        ("3,5 3,5 4,3", False),
        ("3,4 3,5", False),
        ("3,4 3,5 4,3 2,2", False),
    ],
)
def test_an_illegal_position_is_read_and_has_no_parent(squares, possible):
    trace = read_trace(f"{LEVEL}expand 3,2 3,4 4,3\nnew {squares}\nexpand {squares}\n")
    for line in trace[2], trace[3]:
        assert (line.parent, line.rooted, line.state is not None) == (None, False, possible)
        assert len(line.boxes) == squares.count(" ")


def test_a_push_needs_the_player_on_the_right_side():
    trace = read_trace(
        "level [7#|#.@$--#|7#]\nexpand 2,2 2,4\nnew 2,4 2,3\nnew 2,6 2,5\nnew 2,2 2,5\n"
    )
    assert [line.parent for line in trace][2:] == [None, None, 1]


def test_regions_are_told_apart_on_the_widest_levels():
    rng = random.Random(0)
    rows = ["#" * 128, "#@$" + " " * 123 + ".#", "#" * 128]
    places = [(rng.randint(2, 127), box) for box in (3, 61, 62, 63, 124, 125) for _ in range(30)]
    places = [(player, box) for player, box in places if player != box]
    text = "".join(position_line("expand", (2, p), [(2, b)]) for p, b in [(2, 3), *places])
    states = [line.state for line in read_trace(text, level_of("|".join(rows)))][2:]
    sides = [(player < box, box) for player, box in places]
    assert len(set(states)) == len(set(sides)) == len(set(zip(states, sides, strict=True)))


def test_wherever_a_trace_is_cut_it_opens_with_nothing_illegal():
    text = "level [14#|#7-@$--.#|14#]\n"
    begun = len(text)
    text += "".join(f"expand 2,{at} 2,{at + 1} h=1e0\n" for at in (9, 10, 11)) + "solution RRR\n"
    for end in range(begun + len("expand 2"), len(text)):
        trace = read_trace(text[:end])
        assert all(line.rooted for line in trace), text[:end]
        attempt = finish(trace.attempt())
        assert attempt is None or attempt.solved or trace.cut_off, text[:end]


@pytest.mark.parametrize(
    "answer",
    [
        "solution RR\ntime 3 s",
        "Solution: right, right",
        "solution R\nsolution 2r\nsolution took 3 s",
        "solution\n1. box at row 2, column 3 right\n2. box at row 2, column 4 right",
    ],
)
def test_a_solution_in_any_form(answer):
    assert finish(read_trace(f"{CORRIDOR}{answer}\n").attempt()).solution.lurd == "RR"


@pytest.mark.parametrize(
    ("limit", "code"),
    [
        ({"steps": 99}, "trace_too_long"),
        ({"bytes": 2000}, "trace_too_large"),
        ({"memory": 50_000}, "trace_too_heavy"),
    ],
)
def test_past_a_limit_what_was_read_stays(limit, code):
    trace = Trace(limits=TraceLimits(**limit))
    with pytest.raises(TraceLimitError) as caught:
        trace.feed((CORRIDOR + "expand 2,2 2,3\n" * 5000).encode())
    trace.close()
    assert caught.value.code == trace.stopped.code == code
    assert 50 < trace.steps < 5000
    assert trace.lurd(len(trace) - 1) == ""


def test_the_writer_keeps_a_reason_from_passing_for_more():
    why = "dead h=9\nsolution R"
    trace = read_trace(CORRIDOR + position_line("expand", (2, 2), [(2, 3)], why=why))
    assert (trace[1].h, trace.answer, len(trace)) == (None, None, 2)


DAMAGED = f"""
import random, zlib
from sokoscope.solver import Search, loads
from sokoscope.solver.traces.errors import TraceError
from sokoscope.solver.traces.recording import write_trace
from sokoscope.solver.traces.timeline import RecordedTimeline
from sokoscope.solver.traces.trace import read_trace

level, rng, signature = loads({LEVEL[6:]!r})[0], random.Random(0), []
for case in range(60):
    parts = []
    algorithm, state = rng.choice(["idastar", "astar", "dfs"]), rng.choice(["region", "steps"])
    write_trace(Search(level, algorithm=algorithm, state=state, node_limit=15), parts.append)
    words = "".join(parts).replace("\\n", " \\n ").split(" ")
    for _ in range(rng.randrange(12)):
        odd = ["", "generated", "restart \\n", "0,0", "9,9", "h=inf", "f=-1.5", "g=1e9", "node=3"]
        words[rng.randrange(7, len(words))] = rng.choice(odd + words[7:20])
    try:
        trace = read_trace(" ".join(words))
    except TraceError as error:
        signature.append(error.code)
        continue
    view, seen = RecordedTimeline(trace), list(trace)
    while view.status == "searching":
        view.run(1)
        tree = view.tree(0, 999)
        assert all(parent < node for node, parent in enumerate(tree.parent))
        assert len(view.frontier(999)) == view.snapshot().counters.frontier
        seen += [view.snapshot(), view.frontier(9), view.history(), tree, view.statistics()]
    seen += [view.result(), view.solution_path(), *map(view.inspect, range(tree.available + 1))]
    signature.append(zlib.crc32(repr(seen).encode()))
"""


def test_damaged_traces_read_alike_compiled_and_interpreted(tmp_path):
    """Interpreted, every index is checked."""
    interpreted, installed = run_both_ways(DAMAGED, tmp_path)
    assert interpreted == installed
    assert sum(isinstance(case, int) for case in installed) > 40
