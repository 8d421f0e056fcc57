import re

from playwright.sync_api import expect
from support.downloads import save
from support.explorer import expect_value, open_search


def test_the_page_saves_a_question_and_a_key_that_names_nodes_as_its_cards_do(page):
    open_search(page, algorithm="astar", step=2)
    expect_value(page, "expanded", 2)
    cards = page.get_by_test_id("successor").get_by_test_id("node-name")
    expect(cards.first).to_be_visible()
    names = cards.all_inner_texts()
    page.get_by_role("button", name="More").click()
    question = save(page, "the worksheet's question").decode()
    page.get_by_role("button", name="More").click()
    key = save(page, "the worksheet's key").decode()
    assert "Run A* on this board" in question
    assert "The tree" not in question
    second_step = re.search(r"<tr><td>2</td>.*", key)[0]
    assert re.findall(r"(n\d+) r\d", second_step) == names


def test_the_menu_does_not_cover_a_refusal(page):
    open_search(page, algorithm="fess")
    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="the worksheet's key").click()
    expect(page.get_by_test_id("problem")).to_contain_text("cannot be worked by hand")
    expect(page.locator(".menu.open")).to_have_count(0)
