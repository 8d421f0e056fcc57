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


def test_the_debugger_shows_a_restart_and_the_nodes_that_make_room(page):
    line = page.get_by_test_id("pseudocode").locator("[aria-current]")
    narration = page.get_by_test_id("narration")
    steps = Search(Level(ROWS), algorithm="beam", beam_width=2)
    now = next(at for at in steps if at.dropped and at.dropped[0] < at.successors[0].id)
    open_search(page, algorithm="beam", step=now.step + 1, **{"beam-width": 2})
    page.get_by_role("tab", name="Debug").click()
    page.get_by_role("button", name="One successor at a time").click()
    page.get_by_role("button", name="One line back").click()
    expect(narration).to_contain_text(f"It will never expand n{now.dropped[0]}")
    expect(line).to_contain_text("drop the others")

    open_search(page, algorithm="hill-climbing", heuristic="zero", step=2)
    page.get_by_role("tab", name="Debug").click()
    page.get_by_role("button", name="One successor at a time").click()
    expect(narration).to_contain_text("This is restart 1 of 20.")
    expect(line).to_contain_text("if a restart is left")
