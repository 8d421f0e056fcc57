"""The first screen is calm, and the rest comes in when it is wanted."""

import re

from playwright.sync_api import expect
from support.accessibility import serious_violations
from support.explorer import expect_value


def test_the_first_screen_shows_little_but_the_board_and_run(page):
    page.goto("/")
    expect(page).to_have_url(re.compile("level="))
    page.reload()
    expect_value(page, "status", "ready")
    expect(page.locator("main button:visible")).to_have_text(
        ["Run", "Step", "All controls", "Reachable", "Dead square", "Why?"]
    )
    expect(page.locator("main canvas:visible")).to_have_count(1)
    assert serious_violations(page) == []
    run, board = page.get_by_test_id("run"), page.get_by_test_id("board")
    place = run.bounding_box()

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(run).to_be_focused()
    page.get_by_role("button", name="All controls").click()
    expect(page.get_by_role("tab", name="Analysis")).to_be_visible()
    expect(page.locator(".frontier-chart")).to_be_hidden()
    assert run.bounding_box() == place

    page.goto("/")
    expect_value(page, "status", "ready")
    place = board.bounding_box()
    page.get_by_test_id("step").click()
    expect(page.locator(".frontier-chart")).to_be_visible()
    assert board.bounding_box() == place
    page.get_by_test_id("back").click()
    expect_value(page, "expanded", 0)
    expect(page.get_by_test_id("frontier")).to_be_visible()
