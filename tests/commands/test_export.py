from pathlib import Path

import pytest
from PIL import Image, ImageColor
from support.commands import CORRIDOR, NO_GOAL, SOLVED, STUCK, run

from sokoscope.solver import loads
from sokoscope.solver.model.solution import replay
from sokoscope.solver.render import gif, svg


def shows(image, colour):
    wanted = ImageColor.getrgb(colour)
    large = [rgb for count, rgb in image.convert("RGB").getcolors() if count > 500]
    return any(max(abs(a - b) for a, b in zip(rgb, wanted, strict=True)) < 16 for rgb in large)


def test_a_gif_goes_from_the_start_to_the_goal():
    assert run("export", "-", "-o", "a.gif", input=CORRIDOR).exit_code == 0
    with Image.open("a.gif") as image:
        assert image.n_frames == 7
        assert [shows(image, svg.BOX[0]), shows(image, svg.PLACED_BOX[0])] == [True, False]
        image.seek(6)
        assert [shows(image, svg.BOX[0]), shows(image, svg.PLACED_BOX[0])] == [False, True]


def test_a_long_gif_skips_moves_but_not_the_last(monkeypatch):
    monkeypatch.setattr(gif, "MOST_FRAMES", 10)
    Path("a.gif").write_bytes(gif.solution_gif(replay(loads(CORRIDOR)[0], "r" + "lr" * 50 + "r")))
    with Image.open("a.gif") as image:
        assert image.n_frames <= 11
        image.seek(image.n_frames - 1)
        assert shows(image, svg.PLACED_BOX[0])


@pytest.mark.parametrize(
    ("level", "output", "code"),
    [
        (SOLVED, "a.gif", 0),
        (SOLVED, "a.html", 0),
        (STUCK, "a.html", 0),
        (STUCK, "a.gif", 1),
        (NO_GOAL, "a.html", 2),
        (CORRIDOR, "a.sok", 2),
        (CORRIDOR, "no/a.html", 2),
    ],
)
def test_a_file_is_written_only_on_success(level, output, code):
    assert run("export", "-", "-o", output, input=level).exit_code == code
    assert Path(output).exists() == (code == 0)
