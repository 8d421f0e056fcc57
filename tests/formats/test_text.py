"""Boards, titles, notes and solutions in text files."""

import pytest

from sokoscope.solver.errors import FileError, MoveError
from sokoscope.solver.formats import one_line, read, read_moves, stored_solutions
from sokoscope.solver.model.level import Level

ROWS = ("  #####", "###@$.#", "#  *  #", "#######")
A = "\n".join(ROWS) + "\n"
B = "######\n#@$ .#\n######\n"


def titles(text):
    return [level.title for level in read(text)]


@pytest.mark.parametrize(
    "text",
    [
        A.rstrip(),
        A.replace("\n", "\r\n") + "\x1a",
        A.replace("\n", "\r"),
        A.replace("\n", "\r\r\n"),
        A.replace("\n", "\n\n"),
        A.replace(" ", "-"),
        A.replace(" ", "_").replace("@$", "pb").replace("*", "B"),
        A.replace(" ", "\u00a0").replace("$", "\u200b$"),
        A.replace("\n", " \t\n"),
        "".join(f"> > {row}\n" for row in ROWS),
        "".join(f"`{row}`\n" for row in ROWS),
        "".join(f"     {row}\n" for row in ROWS),
        f"Try this:\n```text\n{A}```\nHard, no?",
        f"# My set #\n## 7\n{A}-------\n",
        f"############\n\n{A}\n*****\n",
        "[2-5#|3#@$.#|#2-*2-#|7#]",
        "2-5#|3#@$.#|#2-*2-#|7#|",
        "2-5#\n3#@$.#\n#2-*2-#\n7#",
        "--5#|3#@$.#\n#2(-)*2-#|2(3(#))#",
        f"Comment:\n{B}Comment-End:\n{A}",
        "".join(f":: {row}\n" for row in B.split("\n")) + A,
    ],
)
def test_spellings_of_one_board(text):
    assert [level.rows for level in read(text)] == [ROWS]


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("utf-8", "Été"),
        ("utf-8-sig", "Été"),
        ("utf-16", "Été"),
        ("utf-16-le", "Été"),
        ("utf-16-be", "Été"),
        ("utf-32", "Été"),
        ("cp1252", "El niño pequeño"),
        ("cp932", "はじめの一歩"),
        ("cp1251", "Первый шаг"),
    ],
)
def test_encodings(encoding, title):
    assert read(f"{A}Title: {title}\n".encode(encoding))[0] == Level(ROWS, title)


def test_a_floor_row_keeps_a_board_together():
    assert read(f" * *\n-\n{B}")[0].rows == (" * *", "", *B.split("\n")[:3])


def test_adjacent_one_line_levels_stay_apart():
    assert len(read("[5#|#@$.#|5#]\n[5#|#.$@#|5#]")) == len(read("5#|#@$.#|5#\n5#|#.$@#|5#")) == 2


def test_one_line_form():
    assert one_line(Level(ROWS)) == "[2-5#|3#@$.#|#2-*2-#|7#]"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{A}\n{B}", ["1", "2"]),
        (f"Title: Set\n\n{A}Title: a\n\n{B}Title: b\n", ["a", "b"]),
        (f"Title: a\n{A}\nAuthor: me\nTitle: b\n{B}", ["a", "b"]),
        (f"{A}Title: Twins #1 and #2\n\nb\n{B}", ["Twins #1 and #2", "b"]),
        (f"; About\n\n{A}; a\n\n{B}; b\n", ["a", "b"]),
        (f"; Set\n; a\n\n{A}\n; b\n\n{B}", ["a", "b"]),
        (f"; 7\n; hard\n{A}\nLevel 8\n'Quoted'\n{B}", ["7", "Level 8 'Quoted'"]),
        (f"a\n{A}Me: b\n{B}", ["a", "Me: b"]),
        (f"{A}\nDull\n{B}\n3D\n{A}", ["1", "Dull", "3D"]),
        (f"{A}a remark\nin two lines\n\n{B}", ["1", "2"]),
        (f"{A}below\n", ["below"]),
        (f"\fNew page\n{A}", ["New page"]),
        (f"{A}Comment:\nTitle: no\nComment-End:\n", ["1"]),
        (f"{A}\nSolution\nR\n\n{B}", ["1", "2"]),
    ],
)
def test_titles(text, expected):
    assert titles(text) == expected


def test_notes_go_to_their_owners():
    collection = read(
        f"Collection: Set\nAuthor: Ann\n\none\n\n{A}Description: Short.\nMood: calm\n\n"
        f"Solution 1/1\nR\nSolver: me\n\ntwo\n\n{B}Author: Bo\n"
    )
    one, two = collection
    assert (collection.title, collection.notes) == ("Set", ("Collection: Set", "Author: Ann"))
    assert (one.author, one.description) == ("Ann", "Short.")
    assert one.notes == ("Description: Short.", "Mood: calm")
    assert [(s.caption, s.notes) for s in one.solutions] == [("Solution 1/1", ("Solver: me",))]
    assert (two.author, two.notes) == ("Bo", ("Author: Bo",))


@pytest.mark.parametrize(
    ("below", "stored", "solving"),
    [
        ("rr", 1, ["RR"]),
        ("Solution: 2R", 1, ["RR"]),
        ("Solution/Moves 9/9\n\nR\nR", 1, ["RR"]),
        ("\nMine\nR2(\nlr)*R", 1, ["RlrlrR"]),
        ("Solution\nR2(lr)(R\n)", 1, ["RlrlrR"]),
        ("Savegame:\nR\n\nSolution\nRR\nSolution name: x", 2, ["RR"]),
        ("Solution\nuuu", 1, []),
        ("Solution\n[]rr", 1, []),
        ("Solution\n9999999(lr)", 1, []),
        ("Dull", 0, []),
    ],
)
def test_stored_moves_are_kept_and_replayed(below, stored, solving):
    (level,) = read(B + below)
    assert level.error is None
    assert len(level.solutions) == stored
    assert [solution.lurd for solution in stored_solutions(level)] == solving


@pytest.mark.parametrize(
    ("row", "cause", "column"),
    [
        ("#@$x.#", "unknown character 'x'", 4),
        ("#@$.#3", "unknown character '3'", 6),
        ("#@$.(#", "unknown character '('", 5),
        ("#@$.@#", "second player", 5),
        ("#@$$.#", "more boxes than goals", 4),
    ],
)
def test_a_bad_level_is_located_and_costs_no_other(row, cause, column):
    first, bad, last = read(f"{A}\n######\n{row}\n######\n\n{B}")
    assert first.error is last.error is None
    assert cause in bad.error.cause
    assert (bad.error.row, bad.error.column) == (2, column)


@pytest.mark.parametrize(
    ("board", "is_open"),
    [
        (A, False),
        (" ###\n#@$.#\n ###", False),
        ("#####  #\n#@$.# *#\n#####  #", False),
        ("#####\n#@$.#\n## ##", True),
        ("#####\n#@$.#\n###", True),
        ("#####\n#@$.\n#####", True),
        ("#@###\n# $.#\n#####", True),
    ],
)
def test_an_open_outer_wall_earns_a_warning(board, is_open):
    assert ["outer wall is open" in text for text in read(board)[0].warnings] == [True] * is_open


def test_tabs_in_a_board_earn_a_warning():
    collection = read("##########\n#@$.\t #\n##########")
    assert collection[0].rows[1] == "#@$.     #"
    assert "tabs in level 1" in collection.warnings[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"Dear reader,\n", "no board rows"),
        (b"XXXXX\nX@*.X\nXXXXX\n", "walls seem to be X"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
    ],
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(FileError, match=cause):
        read(data)


@pytest.mark.parametrize(
    "text", ["lUlUrrr", "2(l\r\nU)3r", "Solution: lU lU*rrr", "```\nlUlU\nrrr\n```\n", "> lUlUrrr"]
)
def test_spellings_of_moves(text):
    assert read_moves(text) == "lUlUrrr"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("lux", "'x' is not a move"),
        ("2(lu", "never closed"),
        ("lu)", "closes no group"),
        ("lu3", "nothing to repeat"),
        ("0l", "count is 0"),
        ("(" * 17 + "l" + ")" * 17, "nested"),
        ("[]lu", "reverse"),
        ("{l}u", "several players"),
        ("1000001l", "1,000,000 moves"),
    ],
)
def test_bad_moves_name_their_cause(text, cause):
    with pytest.raises(MoveError, match=cause):
        read_moves(text)
