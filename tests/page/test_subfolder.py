"""The pages under a WSGI SCRIPT_NAME, with nothing served outside it."""

import sys
from urllib.parse import urlsplit

from playwright.sync_api import expect
from support.explorer import expect_value

MOUNTED = """
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from sokoscope.server.commands import cli, listening
create = listening.create_app
listening.create_app = lambda *args: DispatcherMiddleware(NotFound(), {"/folder": create(*args)})
cli.main()
"""
LINKS = "() => [location.href, ...[...document.links].map((link) => link.href)]"


def test_every_request_and_link_stays_in_the_folder(start_server, new_page):
    root = start_server(command=(sys.executable, "-c", MOUNTED)).url + "/folder"
    page, viewer, addresses = new_page(), new_page(), []
    for tab in page, viewer:
        tab.on("request", lambda request: addresses.append(request.url))

    level = "level=%23%23%23%23%23%23|%23@$-.%23|%23%23%23%23%23%23"
    for path, ready in [
        (f"/play?{level}", "a[href*='level=']"),
        (f"/edit?{level}", ".onward a[href*='level=']"),
        (f"/compare?{level}", "a[href*='algorithm=']"),
        ("/generate?difficulty=easy&count=1&seed=4&width=7", "a[href*='level=']"),
        ("/lessons", "a[href*='lesson=']"),
        ("/help", ".manual a"),
        ("/help/docs/strong.md", ".manual img"),
        (f"/?{level}&algorithm=astar&step=1", "[data-testid=expanded][data-value='1']"),
    ]:
        page.goto(root + path)
        page.wait_for_selector(ready, state="attached")
        addresses += page.evaluate(LINKS)

    page.keyboard.press("r")
    expect(page.get_by_test_id("room-link")).to_contain_text("/folder/join")
    viewer.goto(page.get_by_test_id("room-link").get_attribute("href"))
    expect_value(viewer, "expanded", 1)
    addresses += page.evaluate(LINKS) + viewer.evaluate(LINKS)
    paths = {urlsplit(address).path for address in addresses if address.startswith("http")}
    assert {path for path in paths if not path.startswith("/folder/")} == set()
