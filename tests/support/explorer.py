"""Driving the search page."""

from urllib.parse import urlencode

from playwright.sync_api import expect

ROWS = (
    "#######",
    "#     #",
    "# $$ .#",
    "# # $.#",
    "#@   .#",
    "#######",
)


def open_search(page, rows=ROWS, **query):
    """Follow a link, and wait until its search has arrived."""
    page.goto("/?" + urlencode({"level": "|".join(rows).replace(" ", "-"), **query}))
    page.wait_for_selector("[data-testid=status][data-value]:not([data-value=running])")


def expect_value(page, test_id, value):
    expect(page.get_by_test_id(test_id)).to_have_attribute("data-value", str(value))
