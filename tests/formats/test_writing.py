"""Writing files, and reading back what was written."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sokoscope.solver.errors import FileError, MoveError
from sokoscope.solver.formats import FORMATS, read, read_moves, with_solution, write
from sokoscope.solver.formats.boards import normalise
from sokoscope.solver.model.collection import Collection
from sokoscope.solver.model.level import Level, StoredSolution, inside
from sokoscope.solver.model.solution import replay

untimed = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow])
seeded = settings(untimed, derandomize=True, database=None, max_examples=60)

BOARD = "######\n#@$ .#\n######"
LEVEL = Level(tuple(BOARD.split("\n")), "First")
AWKWARD = [
    *("Title: x", "Comment:", "Comment-End:", "Solution", "Solution: rr", "Dull", "12", "; a"),
    *("#####", "#@$.#", "5#|#@$.#|5#", "lurd" * 6, "> quoted", ":: a", "<a & b>", "'q'", "---"),
]
words = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8)
lines = st.sampled_from(AWKWARD) | words
notes = st.lists(lines, max_size=4).map(tuple)
solutions = st.builds(
    StoredSolution, st.text("lurdLURD", min_size=1, max_size=30), st.just("Solution"), notes
)


@st.composite
def boards(draw):
    rows = draw(st.lists(st.text("# *", max_size=7), max_size=5))
    pieces = draw(st.permutations(draw(st.sampled_from(["@$.", "+$# ", "@*", "#@$$.. "]))))
    rows.insert(draw(st.integers(0, len(rows))), "".join(pieces))
    return normalise("\n".join(rows))


levels = st.builds(
    Level, boards(), lines, notes=notes, solutions=st.lists(solutions, max_size=2).map(tuple)
)
collections = st.builds(
    Collection, st.lists(levels, min_size=1, max_size=3).map(tuple), words, notes=notes
)


def unmarked(notes):
    return [line.lstrip("; ") for line in notes]


@pytest.mark.parametrize("format", FORMATS)
@seeded
@given(collections)
def test_boards_and_titles_survive_every_format(format, collection):
    assert read(write(collection, format).text.encode()) == collection


@pytest.mark.parametrize("format", ["xsb", "sok"])
@seeded
@given(collections)
def test_notes_and_solutions_survive_the_text_formats(format, collection):
    text = write(collection, format).text
    again = read(text)
    assert set(unmarked(collection.notes)) <= set(unmarked(again.notes))
    for before, after in zip(collection, again, strict=True):
        assert unmarked(after.notes) == unmarked(before.notes)
        assert [(s.moves, unmarked(s.notes)) for s in after.solutions] == [
            (s.moves, unmarked(s.notes)) for s in before.solutions
        ]
    assert write(again, format).text == text


FRAGMENTS = [
    *(text.encode() for text in [*AWKWARD, BOARD, *"\n\r\t()[]|9`&"]),
    *(b"<SokobanLevels>", b"<Level>", b"</Level>", b"<L>", b"</L>", b"<![CDATA[", b"&#0;"),
    *(b'<?xml encoding="zlib"?>', b"PK\x03\x04", b"PK\x05\x06", b"\xff\xfe", b"\n\n"),
]


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.binary(max_size=6), max_size=25).map(b"".join))
def test_any_bytes_give_levels_or_a_clear_error(data):
    with suppress(MoveError):
        assert set(read_moves(data.decode("latin-1"))) <= set("lurdLURD")
    with suppress(FileError):
        collection = read(data)
        assert all(level.title and (level.error or level.boxes) for level in collection)
        assert all(write(collection, format).text for format in FORMATS)


@settings(seeded, max_examples=200)
@given(boards())
def test_the_open_wall_warning_agrees_with_a_plain_flood(rows):
    def is_off_board(row, column):
        return not (0 <= row < len(rows) and 0 <= column < len(rows[row]))

    rows = ("#" * 7, *(f"#{row}#" for row in rows), "#" * 7)
    beside = [(0, 1), (0, -1), (1, 0), (-1, 0)]
    is_open = any(is_off_board(r + y, c + x) for r, c in inside(Level(rows)) for y, x in beside)
    assert bool(Level(rows).warnings) == is_open


def test_sok_layout():
    level = with_solution(LEVEL, replay(LEVEL, "r" + "lr" * 35 + "r"), ("Solver: me",))
    assert write(Collection((level,), "Set"), "sok").text == (
        f"Collection: Set\n\nFirst\n\n{BOARD}\nTitle: First\n\n"
        f"Solution 72/2\nR{'lr' * 34}l\nrR\nSolver: me\n"
    )


def test_adding_a_solution_loses_nothing():
    text = (
        f":: kept\nAuthor: Ann\n\nbad\n\n#####\n#@x.#\n#####\nTitle: bad\nMood: sad\n\n"
        f"huge\n\n99999#\nTitle: huge\n\nFirst\n\n{BOARD}\nTitle: First\n"
        "Comment:\n###\n#@#\n###\nComment-End:\n\nSaveGame 1/1\nR*\nTime: 1\n"
    )
    before = read(text)
    solved = with_solution(before[2], replay(before[2], "rr"))
    assert with_solution(solved, replay(solved, "RR")) is solved
    noted = with_solution(solved, replay(solved, "RR"), ("Solver: me",))
    assert [stored.notes for stored in noted.solutions] == [("Time: 1",), ("Solver: me",)]
    after = Collection((*before[:2], solved), before.title, notes=before.notes)
    assert write(after, "sok") == (text + "\nSolution 2/2\nRR\n", ())


@pytest.mark.parametrize("format", ["xsb", "sok"])
def test_a_note_that_says_the_next_title_stays_a_note(format):
    first = Level(LEVEL.rows, "First", notes=("Compare with", "", "Second"))
    before = Collection((first, Level(LEVEL.rows, "Second")), "First", notes=("First",))
    after = read(write(before, format).text)
    assert after == before
    assert (after.notes, after[0].notes, after[1].notes) == (before.notes, first.notes, ())


def test_captions_replay_only_so_many_moves_of_a_file(monkeypatch):
    monkeypatch.setattr("sokoscope.solver.formats.moves.MAX_REPLAYED_MOVES", 100)
    level = Level(LEVEL.rows, solutions=(StoredSolution("r40(lr)r"),))
    written = read(write(Collection((level, level)), "sok").text)
    assert [one.solutions[0].caption for one in written] == ["Solution 82/2", "Solution"]


def test_a_board_that_would_change_is_kept_as_a_comment():
    text, warnings = write(Collection((Level(("#|###", "#@$.#", "#####")), LEVEL)), "xsb")
    assert list(read(text)) == [LEVEL]
    assert ":: #|###" in text
    assert warnings[0].startswith("level 1 was written as a comment")


@pytest.mark.parametrize("format", ["slc", "rle"])
def test_what_a_format_cannot_hold_is_reported(format):
    collection = read(f"{BOARD}\nDifficulty: low\n\nSolution\nRR\n")
    solution, note = write(collection, format).warnings
    assert "1 solution" in solution
    assert "notes of 1 level" in note
