import json
import re

from playwright.sync_api import expect
from support.explorer import expect_value, open_search


def test_a_message_can_be_read_and_dismissed_over_any_dialog(page):
    open_search(page, speed="warp")
    page.keyboard.press("?")
    page.get_by_role("dialog").get_by_role("button", name="Dismiss").click()
    expect(page.get_by_test_id("problem")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.locator("body > #messages")).to_have_count(1)


def test_a_refusal_is_not_called_an_invalid_level(page):
    refusals = [{"error": {"message": "The server has too many searches."}}]

    def refuse_once(socket):
        server = socket.connect_to_server()

        def relay(message):
            opening = re.match(r'42(\d+)\["open"', message)
            if opening and refusals:
                socket.send(f"43{opening[1]}{json.dumps([refusals.pop()])}")
            else:
                server.send(message)

        socket.on_message(relay)

    page.route_web_socket(re.compile("socket.io"), refuse_once)
    open_search(page, step=2)
    expect_value(page, "outcome", "refused")
    expect(page.get_by_test_id("outcome")).to_contain_text("too many searches")
    page.get_by_role("button", name="Try again").click()
    expect_value(page, "expanded", 2)


def test_swipes_step_the_search(new_page):
    page = new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    open_search(page, step=2)
    board, touch = page.get_by_test_id("board").bounding_box(), page.context.new_cdp_session(page)
    for places, step in (((300, 200, 100), 3), ((100, 200, 300), 2)):
        for kind, x in zip(("touchStart", "touchMove", "touchMove"), places, strict=True):
            points = [{"x": x, "y": board["y"] + 100}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect_value(page, "expanded", step)


def test_a_link_too_long_for_a_query_survives_a_reload_and_going_back(page):
    side = 99
    rows = ["#" * side, "#@$  ." + " " * (side - 7) + "#"]
    rows += [
        "#" + "".join("# "[(row * column) % 7 < 4] for column in range(side - 2)) + "#"
        for row in range(side - 3)
    ]
    rows.append("#" * side)
    page.goto("/#level=" + "|".join(rows).replace(" ", "-").replace("#", "%23"))
    expect_value(page, "status", "ready")
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"/#level=.*step=1$"))
    page.reload()
    expect_value(page, "expanded", 1)
    page.goto(page.url.replace("step=1", "step=2"))  # the page is not loaded again
    expect_value(page, "expanded", 2)
    page.go_back()
    expect_value(page, "expanded", 1)
