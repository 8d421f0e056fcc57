"""SLC and ZIP files, and the limits on every kind of file."""

import io
import tracemalloc
import zipfile

import pytest

from sokoscope.solver.errors import FileError
from sokoscope.solver.formats import read
from sokoscope.solver.model.limits import MAX_FILE_BYTES, MAX_LEVELS

BOARD = "#####\n#@$.#\n#####\n"
ROWS = tuple(BOARD.split())
LINES = "".join(f"<L>{row}</L>" for row in ROWS)


def slc(levels, prolog="", header="<Title>Set</Title>"):
    return (
        f'{prolog}<SokobanLevels xmlns="urn:levels">{header}<LevelCollection Copyright="Ann">'
        f"{levels}</LevelCollection></SokobanLevels>"
    )


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_slc_keeps_its_metadata_and_ignores_its_sizes():
    collection = read(
        slc(
            f'<Level Id="Salt & &#233;" Height="9" Mood="calm">{LINES}<L/></Level>'
            f'<!-- <Level Id="old">{LINES}</Level> --><Level Copyright="Bo">{LINES}</Level>',
            prolog='<!DOCTYPE SokobanLevels SYSTEM "absent.dtd">',
            header="<Title>Set</Title><Year>1999</Year>",
        )
    )
    assert collection.notes == ("Title: Set", "Year: 1999", "Copyright: Ann")
    assert [(level.rows, level.title, level.author) for level in collection] == [
        (ROWS, "Salt & é", "Ann"),
        (ROWS, "2", "Bo"),
    ]
    assert collection[0].notes == ("Mood: calm",)


def test_slc_is_read_in_its_declared_encoding():
    prolog = '<?xml version="1.0" encoding="ISO-8859-2"?>'
    text = slc(f'<Level Id="Łódź">{LINES}</Level>', prolog)
    assert read(text.encode("iso-8859-2"))[0].title == "Łódź"


def test_slc_that_declares_latin_1_may_hold_curly_quotes():
    text = slc(f'<Level Id="“Été”">{LINES}</Level>', '<?xml version="1.0" encoding="ISO-8859-1"?>')
    assert read(text.encode("cp1252"))[0].title == "“Été”"


def test_broken_xml_costs_one_level():
    good = f"<Level>{LINES}</Level>"
    collection = read(slc(f'{good}<Level Id="bad"><L>#</Level><Level>{LINES}{good}'))
    assert [bool(level.error) for level in collection] == [False, True, True, False]
    assert (collection.title, collection[1].title) == ("Set", "bad")


def test_slc_that_is_cut_short_keeps_its_whole_levels():
    collection = read(slc(f"<Level>{LINES}</Level>" * 2)[:-50])
    assert [bool(level.error) for level in collection] == [False, True]
    assert "broken" in collection.warnings[0]


@pytest.mark.parametrize(
    ("prolog", "title"), [('<!DOCTYPE SokobanLevels [<!ENTITY a "b">]>', "x"), ("", "&nbsp;")]
)
def test_entities_refuse_the_file(prolog, title):
    with pytest.raises(FileError, match="entity"):
        read(slc(f'<Level Id="{title}">{LINES}</Level>', prolog))


def test_zip_members_are_joined_and_the_useless_ones_named():
    members = {
        "a.txt": f"Author: Ann\n\n{BOARD}",
        "folder/": "",
        "__MACOSX/._a.txt": "\0",
        "readme": "Hello",
        "inner.zip": zipped({"b": BOARD}),
        "b.slc": slc(f"<Level>{LINES}</Level>").encode("utf-16"),
    }
    collection = read(zipped(members))
    assert [(level.title, level.author) for level in collection] == [("1", "Ann"), ("2", "Ann")]
    assert [text.split(":")[0] for text in collection.warnings] == [
        "skipped readme",
        "skipped inner.zip",
    ]


def test_a_damaged_member_costs_no_other():
    data = zipped({"a": "oops" + BOARD, "b": BOARD}, zipfile.ZIP_STORED)
    collection = read(data.replace(b"oops", b"OOPS"))
    assert (len(collection), collection.warnings) == (1, ("skipped a: it is damaged",))


def patched(data, offset, value):
    """Change a field of the first entry in the archive's directory."""
    start = data.index(b"PK\x01\x02") + offset
    return data[:start] + value + data[start + len(value) :]


def zip_bomb():
    return zipped({"a": b"#" * (4 * MAX_FILE_BYTES)})


REFUSED = {
    "large": (lambda: b"#" * (MAX_FILE_BYTES + 1), "10 MB"),
    "many levels": (lambda: f"{BOARD}\n" * (MAX_LEVELS + 1), "20,000 levels"),
    "many SLC levels": (lambda: slc("<Level/>" * (MAX_LEVELS + 1)), "20,000 levels"),
    "run lengths": (lambda: "19999#\n\n" * 600, "run lengths"),
    "zip bomb": (zip_bomb, "unzipped"),
    "zip bomb that lies": (lambda: patched(zip_bomb(), 24, b"\x10\0\0\0"), "damaged"),
    "zip of bzip2": (lambda: zipped({"a": BOARD}, zipfile.ZIP_BZIP2), "other than Deflate"),
    "zip with a password": (lambda: patched(zipped({"a": BOARD}), 8, b"\1"), "encrypted"),
    "zip cut short": (lambda: zipped({"a": BOARD})[:40], "cut short"),
    "empty zip": (lambda: zipped({}), "no levels"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_name_the_cause_and_take_little_memory(name):
    make, cause = REFUSED[name]
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(FileError, match=cause):
            read(data)
        assert tracemalloc.get_traced_memory()[1] < 2 * MAX_FILE_BYTES
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("junk", ["#\n\n", "#x\n", "Comment:\nComment-End:\n"])
def test_fragments_have_a_limit_that_the_rows_of_sound_boards_do_not_use_up(monkeypatch, junk):
    monkeypatch.setattr("sokoscope.solver.formats.budget.MAX_FRAGMENTS", 25)
    assert len(read(f"{BOARD}Title: Set #1\n\n" * 10)) == 10
    with pytest.raises(FileError, match="25 comment blocks and separate lines"):
        read(BOARD + junk * 30)


def test_too_many_notes_are_kept_but_searched_only_near_the_boards(monkeypatch):
    monkeypatch.setattr("sokoscope.solver.formats.text._MOST_LINES_READ", 30)
    notes = ("note",) * 20 + ("Solution", "lurd") + ("note",) * 20
    collection = read(f"{BOARD}Title: a\n" + "\n".join(notes) + f"\n\nb\n{BOARD}")
    assert [(level.title, level.notes) for level in collection] == [("a", notes), ("b", ())]
    assert "only the 5 nearest" in collection.warnings[0]


def test_the_limit_on_levels_holds_across_members():
    half = f"{BOARD}\n" * (MAX_LEVELS // 2)
    assert len(read(zipped({"a": half, "b": half}))) == MAX_LEVELS
    with pytest.raises(FileError, match="20,000 levels"):
        read(zipped({"a": half, "b": half, "c": BOARD}))


@pytest.mark.parametrize(
    "line",
    ["99999999999#", "9" * 5000 + "#", "9(" * 16 + "#" + ")" * 16, "#" * 50_000],
    ids=["count", "digits", "groups", "plain"],
)
def test_a_huge_row_is_one_invalid_level(line):
    before, huge, after = read(f"{BOARD}{line}\n{BOARD}")
    assert before.rows == after.rows == ROWS
    assert (huge.width, huge.height) == (0, 0)
    assert "128 x 128" in huge.error.cause
