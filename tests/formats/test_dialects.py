"""Boards as courses, forums, spreadsheets and programs write them."""

import json

import pytest

from sokoscope.solver import FileError, Level, SettingsError, loads
from sokoscope.solver.formats import write

ROWS = ("  #####", "###   #", "# $ #.#", "#@ *  #", "#######")
BOARD = "\n".join(ROWS) + "\n"
SMALL = "#####\n#@$.#\n#####\n"
TALL = ("#####", "#@$.#", *["#   #"] * 8, "#####")


def lines(form, rows=ROWS, first=1):
    return "".join(form.format(n=n, row=row) + "\n" for n, row in enumerate(rows, first))


def cells(separator, rows=ROWS):
    return [separator.join(row) for row in rows]


def redrawn(alphabet):
    return BOARD.translate(str.maketrans("# .$@*", alphabet))


def squares(characters):
    return [
        (y, x) for y, row in enumerate(ROWS, 1) for x, c in enumerate(row, 1) if c in characters
    ]


def coordinates(size="5 7", shift=0):
    walls, boxes, goals, [player] = (
        [f"{y + shift} {x + shift}" for y, x in squares(kind)] for kind in ("#", "$*", ".*", "@")
    )
    lists = (" ".join([str(len(found)), *found]) for found in (walls, boxes, goals))
    return "\n".join([size, *lists, player])


def pddl(name="pos-{x:02}-{y:02}"):
    floor = {(y, x): name.format(y=y, x=x) for y, x in squares(" .$@*")}
    steps = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
    facts = [
        *(f"(IS-GOAL {floor[at]})" for at in squares(".*")),
        *(f"(clear {floor[at]})" for at in squares(" .")),
        *(f"(at stone-01 {floor[at]})" for at in squares("$*")),
        *(f"(at player-01 {floor[at]})" for at in squares("@")),
        *(
            f"(MOVE-DIR {floor[y, x]} {floor[y + down, x + right]} dir-{way})"
            for y, x in floor
            for way, (down, right) in steps.items()
            if (y + down, x + right) in floor
        ),
    ]
    return f"(define (problem p1) (:init {' '.join(facts)}) (:goal (at-goal stone-01)))"


FORMS = {
    **{
        form: lines(form)
        for form in (
            "{n} {row}",
            "{n}{row}",
            "{n}: {row}",
            "{n:02} | {row}",
            "{n}. {row}",
            "{n}) {row}",
            "{n:6}\t{row}",
            "{row} {n}",
            "{n} {row} {n}",
            '"{row}",',
            "    '{row}\\n' +",
            "{row}<br>",
            "<li>{row}</li>",
            "Row {n}: {row}",
            "r{n} {row}",
            "[{row}]",
            "\u201c{row}\u201d,",
            "\u2018{row}\u2019",
            'r"{row}",',
            "list('{row}'),",
        )
    },
    "from zero": "  0123456\n" + lines("{n} {row}", first=0),
    "from an editor": lines("{n} {row}", first=98),
    "upwards": "".join(f"{5 - n} {row}\n" for n, row in enumerate(ROWS)) + "  ABCDEFG\n",
    "letters": "  1234567\n"
    + "".join(f"{c} {row}\n" for c, row in zip("ABCDE", ROWS, strict=True)),
    "first number unpadded": lines("{n:2} {row}").strip(),
    "spaces in brackets": lines("[{row}]", cells(" ")),
    "columns only": "1234567\n" + BOARD,
    "spaces": lines("{row}", cells(" ")),
    "two spaces": lines("{row}", cells("  ")),
    "spaces and dashes": lines("{row}", cells(" ", [row.replace(" ", "-") for row in ROWS])),
    "spaces and numbers": "  1 2 3 4 5 6 7\n" + lines("{n} {row}", cells(" ")),
    "quoted spaces": lines("> {row}", cells("\u00a0")),
    "tabs": lines("{row}", cells("\t")).replace(" ", ""),
    "commas": lines("{row}", cells(",")),
    "commas and spaces": lines("{row},", cells(", ")),
    "semicolons": lines("{row}", cells(";")).replace(" ", ""),
    "spreadsheet": ",1,2,3,4,5,6,7\n" + lines("{n},{row}", cells(",")),
    "quoted cells": lines('"{row}"', cells('","')),
    "table": lines("|{row}|", cells("|")),
    "table with a ruler": lines("|{row}|", cells("|")).replace("\n", "\n|---|---|\n", 1),
    "frame": "   1234567\n  +-------+\n" + lines("{n} |{row}|") + "  +-------+",
    "in tens": lines("{n}0{row}"),
    "double spacing": lines("{row}\n", cells(" ")),
    "fence on the rows": f"```{BOARD.rstrip()}```",
    "w and commas": lines("{row}", cells(",")).replace("#", "W"),
    "code tag": f"[code]{BOARD.rstrip()}[/code]",
    "tags on lines": f"[QUOTE=Ann]\n[code=text]\n{BOARD}[/code]\n[/QUOTE]",
    "html": f"<pre><code>{BOARD.rstrip()}</code></pre>",
    "triple quotes": f'"""{BOARD.rstrip()}"""',
    "json": json.dumps({"levels": [ROWS]}, indent=2),
    "json on a line": json.dumps(ROWS),
    "json string": json.dumps({"map": BOARD}),
    "json cells": json.dumps([list(row) for row in ROWS], indent=1),
    "python": f"# Ann's level\nlevel = {list(ROWS)!r}\nprint(level)\n",
    "printed cells": "\n".join(str(list(row)) for row in ROWS),
    "coordinates": coordinates(),
    "width first": coordinates("7 5"),
    "coordinates from zero": coordinates(shift=-1),
    "w": BOARD.replace("#", "W"),
    "w on a line": "[2-5W|3W3-W|W-b-W.W|Wp-B2-W|7W]",
    "w and #": BOARD.replace("\n#", "\nW"),
}


@pytest.mark.parametrize("name", FORMS)
def test_forms_of_one_board(name):
    assert list(loads(FORMS[name].encode())) == [Level(ROWS, "1")]


@pytest.mark.parametrize(
    "form", ["{n} {row}", "{n:2} {row}", "{n:<2} {row}", "{n}:{row}", "Row {n}: {row}"]
)
def test_row_numbers_that_grow_a_digit(form):
    assert loads(lines(form, TALL))[0].rows == TALL


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("5#\n#@$.#\n5#", ("#####", "#@$.#", "#####")),
        ("2 4#\n3#@$.#\n4#2 #\n7#", ("  ####", "###@$.#", "####  #", "#######")),
        ("5#\n4#@$.2#\n3#-5#", ("#####", "####@$.##", "### #####")),
        (
            "#######\n# # # #\n# @ * #\n# # # #\n#######",
            ("#######", "# # # #", "# @ * #", "# # # #", "#######"),
        ),
        (" # # #\n#@#*#*#\n # # #", (" # # #", "#@#*#*#", " # # #")),
    ],
)
def test_run_lengths_and_diagonal_walls_are_no_dialect(text, rows):
    assert loads(text)[0].rows == rows


@pytest.mark.parametrize(
    "text",
    [
        pddl(),
        pddl("pos-{y}-{x}"),
        lines(";; {row}") + "\n(define (problem p1))",
        lines(";; {row}", SMALL.split()) + pddl(),
    ],
    ids=["facts", "row first", "drawing", "stale drawing"],
)
def test_pddl(text):
    assert list(loads(text)) == [Level(ROWS, "p1")]


def test_a_grid_with_no_outer_wall_keeps_its_floor():
    walled = ("#####", "#@$.#", "#   #", "#####")
    assert loads("2 3\n0\n1 1 2\n1 1 3\n1 1")[0].rows == walled


def test_records_give_titles():
    records = [{"name": "One", "rows": ROWS}, {"rows": SMALL.split(), "title": "Tw\u00f6"}]
    levels = loads(json.dumps({"name": "Set", "levels": records}))
    assert [(level.title, level.height) for level in levels] == [("One", 5), ("Twö", 3)]


@pytest.mark.parametrize("separator", ["\0", "\n\0", "\0\n", "\r\n\0\r\n"])
def test_nul_parts_levels(separator):
    data = (SMALL.rstrip() + separator) * 2
    assert [level.height for level in loads(data.encode())] == [3, 3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# # # # #\n# @ $ . #\n #  .  $ #\n# # # # #", "do not line up"),
        ("# # # # #\n# @$ .  #\n# # # # #", "do not line up"),
        (lines("{row}", cells(",")).replace("\n", "\n,,,\n", 1), "parts the row .* from its board"),
        ("#####\n1 #@$.#\n2 #   #\n#####", "only some rows"),
        (coordinates().replace("\n2 ", "\n3 ", 1), "boxes starts with the count 3"),
        (coordinates("5 5"), "do not fit the size"),
        (coordinates()[:-3] + "1 3", "two things on row 1, column 3"),
        (pddl().replace("dir-up", "dir-down"), "PDDL problem has no board"),
        (redrawn("102436"), "walls seem to be 1; expected #, or symbols"),
    ],
    ids=range(9),
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(FileError, match=cause):
        loads(text)


DIGITS = "1=wall,0=floor,2=goal,3=player,4=box,5=box-on-goal"


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        (redrawn("# .B&X"), "&=player, B=box, X=box-on-goal"),
        (redrawn("#.XBPO"), ".=floor X=goal B=box P=player O=box-on-goal"),
        (redrawn("X .*@&"), {"X": "wall", "*": "box", "&": "box-on-goal"}),
        (redrawn("=,.$@*"), "==wall,,=floor"),
        (redrawn("🧱⬜🎯📦🙂✅"), "🧱=wall ⬜=floor 🎯=goal 📦=box 🙂=player ✅=box-on-goal"),
        (redrawn("102435"), DIGITS),
        (lines("{row}", cells(" ", redrawn("102435").split())), DIGITS),
        (lines("{n}: {row}", cells(",", redrawn("102435").split())), DIGITS),
        (lines("{n} {row}", redrawn("102435").split()), DIGITS),
    ],
)
def test_symbols(text, symbols):
    assert list(loads(f"Level 1\n{text}", symbols=symbols)) == [Level(ROWS, "Level 1")]


def test_symbols_in_a_list_of_lists_or_below_a_size():
    grid = redrawn("102435")
    for text in (str([list(map(int, row)) for row in grid.split()]), "5 11\n" + grid):
        assert loads(text, symbols=DIGITS)[0].rows == ROWS


def test_a_digit_that_the_symbols_leave_out_is_no_run_length():
    with pytest.raises(FileError, match="do not say what '6' is"):
        loads(redrawn("102436"), symbols=DIGITS)


@pytest.mark.parametrize(
    ("symbols", "cause"),
    [("X=brick", "choose from wall"), ("wall=X", "as in X=wall"), ("X=wall,X=box", "two meanings")],
)
def test_bad_symbols(symbols, cause):
    with pytest.raises(SettingsError, match=cause):
        loads(BOARD, symbols=symbols)


@pytest.mark.parametrize("row", ["#.PBXX#", "# ABX #", "#roobs#"])
def test_a_row_of_letters_is_not_a_title(row):
    [level] = loads(f"#######\n#  .  #\n#     #\n{row}\n#  $  #\n#     #\n#######")
    assert (level.title, level.height, level.error.row) == ("1", 7, 4)


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (f"#4a\n{SMALL}\n#4b\n{SMALL}#5 Go\n{SMALL}#6-2\n{SMALL}", ["#4a", "#4b", "#5 Go", "#6-2"]),
        (f"One\n{SMALL}Two\n{SMALL}The end\n", ["One", "Two"]),
        (f"One\n\n{SMALL}Two\n\n{SMALL}", ["One", "Two"]),
        (f"Set\n\n{SMALL}One\n\n{SMALL}Two\n", ["One", "Two"]),
        (f"# One #\n{SMALL}# Two #\n{SMALL}", ["# One #", "# Two #"]),
        (f"#######\n# Set #\n#     #\n#######\n\nOne\n{SMALL}", ["One"]),
        (f"WOW\n{SMALL}", ["WOW"]),
    ],
)
def test_sok_titles(text, titles):
    assert list(loads(text)) == [Level(tuple(SMALL.split()), title) for title in titles]


@pytest.mark.parametrize("below", ["\nMine\n\nR\n", "Mine\n\nR\n", "Mine\nR\n"])
def test_the_title_of_a_solution(below):
    [level] = loads(f"One\n{SMALL}{below}")
    assert (level.title, level.notes, level.solutions[0].caption) == ("One", (), "Mine")


def test_a_top_row_behind_other_text_is_not_a_title():
    [level] = loads("level = `" + BOARD)
    assert (level.title, level.error.cause) == ("1", "unknown character 'l'")


def test_comment_blocks_are_kept_as_written():
    notes = ["Comment:", *cells(" "), "Comment-End:"]
    assert list(loads(SMALL + "\n".join(notes))[0].notes) == notes


@pytest.mark.parametrize("title", ["BMW", "\x1b$Ba\x1b(B", "Été [code]"])
def test_what_we_write_comes_back(title):
    text = write(loads(f"{SMALL}Title: {title}"), "sok").text
    assert loads(text.encode())[0].title == title


def test_a_fault_of_the_whole_board_has_no_place():
    error = loads(SMALL.replace("@", " "))[0].error
    assert (str(error), error.row, error.column) == ("the level has no player (@)", 1, 1)
    assert 'stroke-width=".12"' not in loads(SMALL.replace("@", " "))[0]._repr_svg_()


@pytest.mark.parametrize("heading", ["*****", "##########", "# 1"])
@pytest.mark.parametrize("name", ["{n} {row}", "from an editor", "spaces", "tabs", "commas"])
def test_a_heading_that_touches_such_a_board_is_no_row(name, heading):
    for text in ("{0}\n{1}", "{1}{0}\n", "{0}\n{1}{0}\n"):
        assert [level.rows for level in loads(text.format(heading, FORMS[name]))] == [ROWS]


def test_a_spaced_row_that_the_wall_does_not_need_is_kept():
    rows = ("  ###", *ROWS)
    assert list(loads(lines("{row}", cells(" ", rows)))) == [Level(rows, "1")]
