from pathlib import Path
from xml.etree import ElementTree

import pytest
from support.commands import CORRIDOR, NO_GOAL, ROOM, SOLVED, run

from sokoscope import solver
from sokoscope.solver.model.solution import replay


def words_in(drawable):
    picture = ElementTree.fromstring(drawable._repr_svg_())
    return [text.text for text in picture.findall(".//{*}text")]


def test_text_is_never_taken_for_a_path_nor_a_path_for_text():
    Path("level.xsb").write_text(CORRIDOR)
    assert solver.load(Path("level.xsb")) == solver.loads(CORRIDOR.encode())
    with pytest.raises(solver.FileError, match="no level found"):
        solver.loads("level.xsb")
    with pytest.raises(solver.FileError, match="use loads"):
        solver.load(CORRIDOR)


def test_a_collection_given_for_a_level_gets_a_hint():
    levels = solver.loads(CORRIDOR)
    for call in (lambda: solver.solve(levels), lambda: solver.verify(levels, "rr")):
        with pytest.raises(TypeError, match=r"load\(path\)\[0\]"):
            call()


def test_a_bad_setting_raises():
    with pytest.raises(solver.SettingsError, match="unknown heuristic"):
        solver.solve(solver.loads(CORRIDOR)[0], heuristic="luck")


def test_a_title_stays_text_in_a_picture():
    level = solver.Level(tuple(CORRIDOR.splitlines()), "</text><script>&\x00")
    assert words_in(level) == ["</text><script>&\\x00"]


@pytest.mark.parametrize("rows", [NO_GOAL.splitlines(), [], ["#" * 500], ["#<@$.#"]])
def test_an_invalid_level_shows_its_error(rows):
    level = solver.Level(tuple(rows))
    assert words_in(level) == [f"Invalid: {level.error}"]


@pytest.mark.parametrize(
    ("board", "moves", "frames"),
    [
        (ROOM, "rrurrdl", ["Pushes 1\N{EN DASH}2", "Push 3", "Solved"]),
        (CORRIDOR, "r", ["Push 1", "Not solved"]),
        (SOLVED, "", ["Solved"]),
    ],
)
def test_a_solution_has_a_frame_for_each_turn(board, moves, frames):
    assert words_in(replay(solver.loads(board)[0], moves))[2:] == frames


def test_a_long_solution_stays_a_small_picture():
    to_and_fro = replay(solver.loads(ROOM)[0], "rurrdlulld" * 500)
    assert to_and_fro.pushes == 1000
    assert len(to_and_fro._repr_svg_()) < 100_000


def test_ladder_is_the_bundled_levels_unless_a_file_has_that_name():
    Path("ladder").mkdir()
    assert solver.load("ladder")[0].title == "First push"
    Path("ladder").rmdir()
    with pytest.raises(solver.FileError, match="cannot read ladder"):
        solver.load(Path("ladder"))
    Path("ladder").write_text(CORRIDOR.replace("$", "B"))
    assert solver.load("ladder", symbols="B=box") == solver.loads(CORRIDOR)


def test_a_list_of_pushes_is_a_solution():
    level = solver.loads(ROOM)[0]
    detour = replay(level, "rurrdlulld" * 2 + "rrurrdl")
    assert solver.verify(level, detour.push_list).solution.push_list == detour.push_list
    shortened = solver.optimize(level, detour.push_list)
    assert shortened.optimal
    assert shortened.solution.pushes == solver.solve(level).solution.pushes < detour.pushes
    assert solver.optimize(level, []).code == "unfinished"
    with pytest.raises(TypeError, match="a list of Push, not NoneType"):
        solver.verify(level, None)


def test_the_tools_answer_an_invalid_level_as_solve_does():
    level = solver.loads(NO_GOAL)[0]
    for answer in (solver.analyze(level), solver.optimize(level, "r")):
        assert (answer.status, answer.code) == ("invalid", level.error.code)


def test_generate_makes_the_levels_of_the_command():
    flags = {"width": 6, "height": 6, "boxes": 1, "difficulty": "hard", "count": 2, "seed": 1}
    printed = run("generate", *(f"--{name}={value}" for name, value in flags.items()))
    made = solver.generate(**flags)
    assert list(made) == list(solver.loads(printed.stdout))
    assert made.warnings[0] in printed.stderr


def test_generate_takes_integers_such_as_numpys():
    class Six:
        def __index__(self):
            return 6

    def made(six):
        return list(solver.generate(width=six, height=six, boxes=1, difficulty="easy", seed=six))

    assert made(Six()) == made(6)
