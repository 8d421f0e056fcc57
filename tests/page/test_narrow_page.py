"""Beam search and hill climbing in the explorer."""

from playwright.sync_api import expect
from support.explorer import ROWS, expect_value, open_search

from sokoscope.solver import Level, Search


def test_dropped_nodes_are_named_and_giving_up_is_no_verdict(page):
    search = Search(Level(ROWS), algorithm="beam", beam_width=2)
    search.run(1)
    open_search(page, algorithm="beam", step=1, **{"beam-width": 2})
    dropped = page.get_by_test_id("successor").filter(has_text="Dropped")
    expect(dropped).to_have_count(len(search.snapshot().dropped))
    expect(page.get_by_test_id("narration")).to_contain_text("the beam")
    expect_value(page, "frontier", 2)

    open_search(page, algorithm="hill-climbing", heuristic="zero", restarts=1, seed=5, step=1)
    expect(page.get_by_test_id("narration")).to_contain_text("so it is stuck")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_test_id("narration")).to_contain_text("Restart 1 of 1 goes back")
    page.keyboard.press("End")
    expect_value(page, "status", "limit")
    expect(page.get_by_test_id("outcome")).to_contain_text("A solution may still exist.")
