"""A course as static files, and a teacher's own links and questions there and in a room."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect
from support.accessibility import serious_violations
from support.commands import run
from support.explorer import expect_value

from sokoscope.server.lessons import catalog
from sokoscope.solver import Search, Settings, load
from sokoscope.solver.formats.loading import ladder_path

OWN = """format = 2
title = "Mine </script>"
level = "Two rooms"

[[step]]
title = "A guess"
text = "[the notes](https://example.edu/a) [Play](/play) [step 2](/lessons?lesson=mine&step=2)."
question = "Is $h = {h}$ admissible?"
options = ["No, <b>never</b>", "Yes", "Who knows"]
answer = "B"
explanation = "The fewest is {fewest_pushes}."

[[step]]
title = "A long run"
text = "Watch."
settings = { algorithm = "bfs" }
play = 100_000
until = 5000
"""


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/mine.toml").write_text(OWN)
    return tmp_path / "own"


@pytest.fixture
def course(tmp_path, own, monkeypatch):
    """The address of a subfolder on a plain file server."""
    (tmp_path / "bundled").mkdir()
    shutil.copy(catalog._BUNDLED / "5-dead-states.toml", tmp_path / "bundled")
    shutil.copy(catalog._BUNDLED / "3-breadth-or-depth.toml", tmp_path / "bundled")
    monkeypatch.setattr(catalog, "_BUNDLED", tmp_path / "bundled")
    assert run("site", tmp_path / "www/ai/week 1", "--lessons", own).exit_code == 0
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "www")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        Thread(target=host.serve_forever).start()
        yield f"http://127.0.0.1:{host.server_port}/ai/week%201/"
        host.shutdown()


def test_a_course_steps_and_asks_from_a_file_server(page, course, tmp_path):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(course)
    page.get_by_role("link", name="Breadth-first against").click()
    expect_value(page, "expanded", 2)
    page.get_by_test_id("next").click()
    expect_value(page, "expanded", 4)
    page.get_by_test_id("step").click()
    page.get_by_test_id("next").click()
    names = page.locator(".quiz-name b").all_inner_texts
    expect(page.get_by_test_id("option").first).to_be_visible()
    oldest = min(names(), key=lambda name: int(name.removeprefix("Node n")))
    page.get_by_test_id("option").filter(has=page.get_by_text(oldest, exact=True)).click()
    expect(page.get_by_test_id("verdict")).to_contain_text(f"Right. {oldest} is next.")
    page.get_by_role("button", name="Take the step").click()
    expect_value(page, "expanded", 5)

    page.goto(f"{course}index.html?lesson=dead-states")
    page.get_by_test_id("next").click()
    page.get_by_role("button", name="Solvable").click()
    expect(page.get_by_test_id("verdict")).to_contain_text("Not quite. It is dead.")

    page.goto(f"{course}?lesson=mine")
    expect(page.get_by_test_id("step-text").get_by_role("link")).to_have_text(
        ["the notes", "step 2"]
    )
    page.get_by_test_id("next").click()
    expect(page.get_by_test_id("option").first).to_contain_text("No, <b>never</b>")
    page.keyboard.press("b")
    expect(page.get_by_test_id("verdict")).to_have_text("Right. The answer is B. The fewest is 21.")
    assert not serious_violations(page)
    page.get_by_role("button", name="Done").click()
    page.get_by_role("link", name="step 2").click()
    expect(page.get_by_test_id("sampled")).to_contain_text("sampled")
    expect_value(page, "status", "paused")
    [level] = (level for level in load(ladder_path()) if level.title == "Two rooms")
    search = Search(level, Settings(algorithm="bfs"))
    search.run(5000)
    expect_value(page, "expanded", 5000)
    expect_value(page, "frontier", search.snapshot().counters.frontier)
    assert all(url.startswith((course, "data:", "blob:")) for url in requested)

    page.goto((tmp_path / "www/ai/week 1/index.html").as_uri() + "?lesson=dead-states&step=2")
    expect(page.get_by_test_id("step-title")).to_have_text("Prune it")
    expect_value(page, "status", "paused")


def test_a_room_follows_the_links_and_votes_on_the_question(start_server, own, new_page):
    url = start_server("--lessons", own).url
    presenter, viewer = new_page(), new_page(viewport={"width": 390, "height": 844})
    presenter.goto(f"{url}/lessons?lesson=mine")
    expect_value(presenter, "status", "ready")
    presenter.keyboard.press("r")
    expect(presenter.get_by_test_id("class")).to_contain_text("·")
    presenter.keyboard.press("Escape")
    viewer.goto(f"{url}/join/{presenter.get_by_test_id('class').inner_text()[:5]}")
    for name, href in {"the notes": "https://example.edu/a", "Play": "/play"}.items():
        link = viewer.locator(".room-caption").get_by_role("link", name=name)
        expect(link).to_have_attribute("href", href)
        expect(link).to_have_attribute("target", "_blank")
    presenter.get_by_test_id("next").click()
    viewer.get_by_role("button", name="Who knows").click()
    expect(presenter.get_by_test_id("votes")).to_have_text(["0 votes", "0 votes", "1 vote"])
    presenter.get_by_role("button", name="Reveal").click()
    verdict = "Not quite. The answer is B. The fewest is 21."
    expect(viewer.get_by_test_id("verdict")).to_have_text(verdict)
