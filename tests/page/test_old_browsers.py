"""Chromium, made to lack what the oldest supported browsers lack, and what older ones do."""

import re
from pathlib import Path

from playwright.sync_api import expect
from support.explorer import open_search

ROOT = Path(__file__).parents[2]
NO_POPOVERS = """for (const name of ["popover", "showPopover", "hidePopover"])
  delete HTMLElement.prototype[name];"""


def test_menus_and_dialogs_open_and_close_without_popovers(page):
    page.add_init_script(NO_POPOVERS)
    open_search(page)
    speed, menus = page.locator(".speed > button"), page.locator(".menu.open")
    for dismiss in (speed.click, page.get_by_test_id("narration").click):
        speed.click()
        expect(speed).to_have_attribute("aria-expanded", "true")
        menus.locator("label").first.hover()  # so nothing covers it
        dismiss()
        expect(page.locator(".speed .menu")).to_be_hidden()
    speed.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    expect(menus).to_have_count(0)
    expect(speed).to_be_focused()

    page.keyboard.press("?")
    dialog = page.get_by_role("dialog")
    dialog.click(position={"x": 8, "y": 30})
    page.mouse.down()
    page.mouse.move(2, 2)
    page.mouse.up()
    expect(dialog).to_be_visible()
    page.mouse.click(2, 2)
    expect(dialog).to_have_count(0)


def test_an_older_browser_is_told_what_it_needs(page):
    def with_an_unknown_unit(route):
        route.fulfill(body=route.fetch().text().replace("1lh", "1xx"), content_type="text/css")

    open_search(page)
    notice = page.get_by_test_id("outdated")
    expect(notice).to_be_hidden()
    page.route("**/base.css*", with_an_unknown_unit)
    page.reload()
    expect(notice).to_be_visible()
    floor = re.findall(r">= (\S+)", (ROOT / ".browserslistrc").read_text())
    assert set(re.findall(r"\d+(?:\.\d+)?", notice.inner_text())) == set(floor)
