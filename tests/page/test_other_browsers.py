"""The main jobs in real Firefox and WebKit. The presenter and the other tests use Chromium."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from support.commands import run
from support.explorer import ROWS, open_search
from support.other_browsers import firefox, webkit
from support.servers import wait_until

from sokoscope.solver import Level, Search, Settings

COLOURS = """(selector) => {
  const canvas = document.querySelector(selector);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
}"""


def hook(name):
    return f"[data-testid={name}]"


def wait_for(page, selector, text=""):
    shown = """(selector, text) => [...document.querySelectorAll(selector)].some(
      (element) => element.getClientRects().length && element.textContent.includes(text))"""
    wait_until(lambda: page.evaluate(shown, selector, text))


def wait_for_step(page, step):
    """With its board drawn, in more colours than a blank one has."""
    wait_for(page, ".moment b", f"Step {step}")
    wait_until(lambda: page.evaluate(COLOURS, hook("board")) > 10)


def solve(page):
    *_, last = Search(Level(ROWS), Settings(algorithm="bfs"))
    wait_for(page, hook("run") + ":enabled")
    wait_for_step(page, 0)
    page.click(hook("step"))
    wait_for_step(page, 1)
    page.click(".speed > button")
    page.click(".speed .menu.open label:has([value=max])")
    page.click(hook("run"))
    wait_for(page, hook("outcome") + "[data-value=proved]")
    wait_for(page, f"{hook('expanded')}[data-value='{last.counters.expanded}']")


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_search_a_room_and_an_export(launch, page, server, tmp_path):
    with launch(tmp_path) as other:
        level = "|".join(ROWS).replace(" ", "-")
        other.goto(f"{server.url}/?" + urlencode({"level": level, "algorithm": "bfs"}))
        solve(other)
        assert "too old" not in other.evaluate("() => document.body.innerText")

        open_search(page, algorithm="astar", step=2)
        page.keyboard.press("r")
        other.goto(f"{server.url}/join/{page.get_by_test_id('room-code').inner_text()}")
        wait_for_step(other, 2)
        page.keyboard.press("Enter")
        page.keyboard.press("PageDown")
        wait_for_step(other, 3)
        page.keyboard.press("n")
        wait_for(other, hook("option"))
        other.click(hook("option"))
        expect(page.get_by_test_id("votes").first).to_have_text("1 vote")

        exported = tmp_path / "run.html"
        assert run("export", "-", "-o", exported, "-i", "bfs", input="\n".join(ROWS)).exit_code == 0
        other.goto(exported.as_uri())
        solve(other)
