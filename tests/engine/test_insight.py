"""What a snapshot tells of a strong algorithm must be true of the board."""

from importlib.resources import files
from itertools import islice, pairwise

import pytest

from sokoscope.solver import Search, Settings, loads
from sokoscope.solver.model.level import GOALS, cells

LADDER = loads((files("sokoscope.levels") / "ladder.sok").read_text(encoding="utf-8"))
LEVELS = {level.title: level for level in LADDER}


def squares(level, marks):
    return {row * level.width + column for row, column in cells(level, marks)}


@pytest.mark.parametrize("title", ["Lay-by", "Switchyard", "Loading bay", "Traffic jam"])
def test_routes_and_plans_fit_the_board(title):
    level = LEVELS[title]
    goals, walls = squares(level, GOALS), squares(level, "#")
    steps = list(islice(Search(level, Settings(algorithm="fess")), 5000))
    assert any(now.insight.method == "pack" for now in steps)
    for now in steps:
        insight, boxes = now.insight, set(now.node.boxes)
        if move := insight.arrival:
            route = insight.route
            assert (route[0], route[-1]) == (move.source, move.target)
            assert all(abs(one - other) in (1, level.width) for one, other in pairwise(route))
            assert set(route).isdisjoint(walls | boxes - {move.target})
        if insight.method == "pack":
            assert {step.square for step in insight.plan if not step.parks} == goals
            assert {step.square for step in insight.plan if step.done and not step.parks} <= boxes
        assert insight.meeting is None or set(insight.meeting.boxes) != goals


def test_no_move_is_shown_as_forced_when_corrals_are_ignored():
    def forces(without):
        search = Search(LEVELS["The depot"], Settings(algorithm="optimal", without=without))
        return any(now.insight.forced for now in islice(search, 5))

    assert forces("")
    assert not forces("pi-corrals")
