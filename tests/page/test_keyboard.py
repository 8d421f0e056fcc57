"""The menus by keyboard, and the clicker wherever the focus is."""

import re

from playwright.sync_api import expect
from support.explorer import expect_value, open_search


def test_passing_over_a_strong_algorithm_keeps_the_other_settings(page):
    open_search(page, algorithm="astar", heuristic="manhattan", prune="corner", ties="fifo")
    page.get_by_role("button", name="Algorithm").click()
    radios = page.get_by_role("group", name="Algorithm").first.get_by_role("radio")
    page.locator("input[value=astar]").focus()
    page.keyboard.press("ArrowDown")
    expect(page).to_have_url(re.compile("algorithm=(?!astar)"))
    for _ in range(radios.count() - 1):
        page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    for label in ("Algorithm: A*", "Manhattan", "Pruning: 1 rule", "More: 1 set"):
        expect(page.get_by_role("button", name=label)).to_be_visible()


def test_the_clicker_works_in_a_list_and_closes_a_menu(page):
    open_search(page, algorithm="bfs")
    page.get_by_role("button", name="Speed").click()
    page.get_by_role("radio", checked=True).focus()
    page.keyboard.press("PageDown")
    expect_value(page, "expanded", 1)
    expect(page.get_by_role("radio")).to_have_count(0)

    page.keyboard.press("End")
    choice = page.get_by_label("What to shorten")
    choice.focus()
    page.keyboard.press("PageDown")
    expect_value(page, "solution-position", 1)
    expect(choice).to_have_value("pushes")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")  # the list keeps its own keys for whoever tabbed to it
    expect(choice).to_have_value("moves")
