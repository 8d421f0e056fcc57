"""Solutions as solvers and people really write them."""

import json
from pathlib import Path

import pytest
from support.commands import CORRIDOR, PAIR, ROOM, records, run, titled

from sokoscope.solver import loads, verify
from sokoscope.solver.model.solution import final_position, replay

LEVEL = loads(PAIR)[0]
LURD = "uuurrDulldRRurD"
NAMES = {"u": "up", "d": "down", "l": "left", "r": "right"}
WORDS = [NAMES[letter] for letter in LURD.lower()]
PUSHES = replay(LEVEL, LURD).push_list
BOARDS = [str(final_position(replay(LEVEL, LURD[:n]))) for n in range(1, 16)]


def each(form, items=WORDS, between="\n"):
    return between.join(form.format(item, n=n) for n, item in enumerate(items, 1))


SPELLINGS = [
    f"15 {' '.join(LURD.upper())}",
    f"15\n{LURD}",
    f"4 {LURD}",
    f"15{LURD}",
    f"15 4 {LURD}",
    f"15,{LURD}",
    f"15: {LURD}",
    f"{LURD} 15",
    "15 3u2rDu2ld2RurD",
    "3 u 2 r D u 2 l d 2 R u r D",
    "u3 r2 D u l2 d R2 u r D",
    "Solution 15/4\n3(u)2\nrDu2(l\n)d2RurD\nSolver: mine",
    f"Solution 15/4\n{LURD}",
    f"Solution 15/4 {LURD}",
    f"Solution (15 moves, 4 pushes): {LURD}",
    f"Solution found in 0.02s!\nThe solution is {LURD}.\nDone",
    f"{LURD} (15 moves)\nTime: 0.01\nNodes expanded: 1,204\n12\n0.5",
    f"BFS\nMoves: {LURD[:9]}\n{LURD[9:]}\nCost: 15",
    f"moves=15 path={LURD} time=3",
    f"algorithm,moves,plan,seconds\nbfs,15,{LURD},0.02",
    f"Dull\n\n{PAIR}Title: Up\n\nSolution\n{LURD}",
    f"{LURD}\n\n" + "\n\n".join(BOARDS),
    "\n".join([PAIR, *(f"Move: {m}\n{b}\n" for m, b in zip(LURD, BOARDS, strict=True))]),
    "\n".join([PAIR, *(f"Step {n}: {WORDS[n]}\n{b}\n" for n, b in enumerate(BOARDS))]),
    f"{PAIR}\n{LURD[:8]}\n{LURD[8:]}\n\n{BOARDS[-1]}\n\nLURD: {LURD}",
    ", ".join(LURD),
    str(list(LURD)),
    str([word.title() for word in WORDS]),
    f"Plan: {' -> '.join(WORDS)}\nLength: 15",
    f"15 {' '.join(WORDS)}",
    f"{LURD}\n{WORDS}",
    json.dumps(WORDS, indent=2),
    json.dumps({"level": "pair", "moves": WORDS, "cost": 15}),
    json.dumps({"solution": LURD, "cost": 15}, indent=2),
    each("{n}. {}"),
    each("{n} {}"),
    each("{n} {}", LURD),
    each("Move {n}: {} (cost {n})"),
    each("<Action.{}: 1>", between=", "),
    each("Move{}", map(str.title, WORDS), " "),
    each("(move player-01 pos-1-2 pos-1-3 dir-{})") + "\n; cost = 15 (unit cost)",
    "up x3, right x2, down, up, left x2, down, right x2, up, right, down",
    "3 north, 2 east, south, north, 2 west, south, 2 east, north, east, south",
    "up 3\nright 2\ndown\nup\nleft 2\ndown\nright 2\nup\nright\ndown",
    LURD.upper().translate(str.maketrans("UDLR", "NSWE")),
    f"\x1b[32m{LURD}\x1b[0m",
    each("{n}.000: (move-{} l1 l2) [1.000]"),
    each("{}\nBoxes left: 2\nXXXXX"),
    LURD.lower().translate(str.maketrans("udlr", "↑↓←→")),
    each("({0.row},{0.column}) {0.direction}", PUSHES),
    each("{n}. push box at [{0.column}, {0.row}] {0.direction}", PUSHES),
    each("{0.direction} ({0.row}, {0.column})", PUSHES, "; "),
    str([((row - 1, column - 1), way.title()) for row, column, way in PUSHES]),
    each("Box ({0.row}, {0.column}) pushed {0.direction}", PUSHES),
    each("x={0.column}, y={0.row}: {0.direction}", PUSHES),
    json.dumps([push._asdict() for push in PUSHES]),
    "u*3 r*2 D u l*2 d R*2 u r D",
    "up(3) right(2) down up left(2) down right(2) up right down",
    f"1 {LURD[:8]}\n9 {LURD[8:]}",
    f"0 {LURD[:5]}\n5 {LURD[5:10]}\n10 {LURD[10:]}",
]


@pytest.mark.parametrize("text", SPELLINGS, ids=range(len(SPELLINGS)))
def test_the_moves_are_found(text):
    Path("moves.txt").write_text(text, encoding="utf-8")
    (answer,) = records("verify", "-", "moves.txt", "--replay-only", input=PAIR)
    assert answer["lurd"] == LURD, answer["message"]
    assert verify(LEVEL, text).solution.lurd == LURD


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Solution\nuuurr\nDulxdRR\nurD", "line 3: 'x' is not a move"),
        (f"Plan:\n{', '.join(WORDS)}, lfet", "line 2: 'lfet' is not a move"),
        ("\n".join([*WORDS[:3], "rihgt", *WORDS[3:]]), "line 4: no moves can be read from 'rihgt'"),
        ("\n".join([*WORDS[:-1], "dwon"]), "line 15"),
        ("\n\nNo solution found.", "line 3: no moves"),
        ("wwwddswaasddwds", "line 1"),
        ("0 0 0 3 3 1 0 2 2 1 3 3 0 3 1", "line 1"),
        (f"BFS: {LURD}\nDFS: ud{LURD}", "line 1 and line 2 have different moves"),
        (f"3 {LURD}", "line 1: 3 may count the moves, or repeat"),
        ("Pushes\n(9,9) down", "line 2: the first push fits no box"),
        ("Plan\n" + each("{n}. push {0.direction}", PUSHES), "line 2: each push needs"),
        (each("Push the box {0.direction}", PUSHES, ", "), "line 1: each push needs"),
        (each("box 2 {0.direction}", PUSHES), "line 1: each push needs"),
        ("Pushes: D R R D", "line 1: each push needs"),
        ("Solution\n[]uu", "line 2: moves played in reverse"),
    ],
)
def test_what_cannot_be_read_is_not_judged(text, said):
    (answer,) = records("verify", "-", text, input=PAIR)
    assert (answer["solved"], answer["readable"]) == (False, False)
    assert answer["message"].startswith(f"The solution cannot be read: {said}")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"14 {LURD[:-1]}\nMoves: 14", "3 pushes and 14 moves, all legal"),
        ("Solution 15/4\nup, up, up, up", "move 4 (up from row 2, column 2) walks into a wall"),
        ("Mine\nPath: uu\nNodes left: 4\nDone", "0 pushes and 2 moves"),
        ("5u", "move 4"),
        ("(2,3) down\n(3,3) down\n(4,3) down", "push 3 (box at row 5, column 4 down)"),
    ],
)
def test_wrong_moves_are_still_wrong(text, said):
    assert verify(LEVEL, text).message.startswith(f"Not solved: {said}")


def test_pushes_need_no_squares_if_there_is_no_walking():
    corridor = loads(CORRIDOR)[0]
    assert verify(corridor, "push right\npush right").solved
    assert verify(corridor, "push right").message.startswith("Not solved: 1 push and 1 move")


def test_a_count_never_finishes_a_solution():
    longer = loads("#######\n#@$  .#\n#######")[0]
    assert verify(longer, "2RR").solved
    assert "2 may count the moves" in verify(longer, "2 R R").message
    assert not verify(longer, "1 R\n2 R").solved


@pytest.mark.parametrize(
    "command",
    [
        ["solve"],
        ["solve", "--json"],
        ["solve", "-o", "out.sok"],
        ["hint", "--depth", 0],
        ["hint", "--depth", 0, "--json"],
    ],
)
def test_what_the_commands_print_reads_back(command):
    Path("in.xsb").write_text(titled(Up=CORRIDOR, Dull=PAIR))
    printed = run(command[0], "in.xsb", *command[1:]).stdout
    text = Path("out.sok").read_text() if "-o" in command else printed
    assert [a["pushes"] for a in records("verify", "in.xsb", "-", input=text)] == [2, 4]
    assert verify(LEVEL, text).minimal


@pytest.mark.parametrize(
    "text",
    [
        "Level 1: RR\nLevel 2: Rx\nLevel 3: R",
        "2 R R\n1 R x\n1 R",
    ],
)
def test_a_collection_names_the_line_of_the_file(text):
    levels = titled(One=CORRIDOR, Two=ROOM, Three=ROOM)
    one, two, three = records("verify", "-", text, input=levels)
    assert (one["lurd"], three["lurd"]) == ("RR", "R")
    assert "line 2: 'x' is not a move" in two["message"]


def test_optimize_and_hint_read_the_same_way():
    (shortened,) = records("optimize", "-", f"Solution 15/4 {LURD}", input=PAIR)
    (advice,) = records("hint", "-", "--after", "1 move: right", input=CORRIDOR)
    assert (shortened["pushes"], advice["remaining_pushes"]) == (4, 1)


@pytest.mark.parametrize("form", ["--csv", "--json"])
@pytest.mark.parametrize(("which", "pushes"), [("1-2", [1, 1, 4, 4]), ("2", [4, 4])])
def test_each_row_of_a_comparison_is_checked(form, which, pushes):
    Path("in.xsb").write_text(titled(Up=ROOM, Dull=PAIR, Other=CORRIDOR))
    printed = run("compare", "in.xsb", "--level", which, "-i", "bfs,astar", form).stdout
    answers = records("verify", "in.xsb", "-", "--level", which, input=printed)
    assert [answer["pushes"] for answer in answers if answer["solved"]] == pushes


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "record",
    [
        lambda row, column, way: {"row": row, "col": column, "direction": way},
        lambda row, column, way: {"direction": way, "row": row, "column": column},
        lambda row, column, way: {"box": [row, column], "dir": way},
        lambda row, column, way: {"dir": way, "box": [row, column]},
        lambda row, column, way: [row, column, way],
        lambda row, column, way: [[row, column], way],
    ],
)
def test_pushes_in_json_are_not_walking(record, indent):
    pushes = [record(push.row, push.column, push.direction) for push in PUSHES]
    assert verify(LEVEL, json.dumps({"pushes": pushes}, indent=indent)).solved
