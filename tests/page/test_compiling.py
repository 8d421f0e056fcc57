"""The engine is compiled while a class is watching a search."""

import os
import shutil
from pathlib import Path

import psutil
from playwright.sync_api import expect
from support.explorer import open_search
from support.servers import is_alive, wait_until
from support.sockets import HUGE

from sokoscope import solver


def loaded(process, folder):
    return [region.path for region in process.memory_maps() if region.path.startswith(str(folder))]


def step_of(page):
    return int(page.locator(".moment b").inner_text().removeprefix("Step ").replace(",", ""))


def test_a_running_search_moves_to_the_compiled_engine(tmp_path, start_server, new_page):
    # A build that lacks only its last module, which must not be mixed with the sources.
    copy = Path(shutil.copytree(solver.__path__[0], tmp_path / "sokoscope/solver"))
    [last] = [path for path in copy.glob("engine/memory.*") if path.suffix in (".so", ".pyd")]
    held = last.rename(tmp_path / last.name)
    variables = {"PYTHONPATH": str(tmp_path), "SOKOSCOPE_BUILDER": str(os.getpid())}
    server = start_server(env=os.environ | variables)
    page, viewer = new_page(base_url=server.url), new_page(base_url=server.url)

    open_search(page, HUGE.split("\n"), algorithm="bfs", step=40, speed=10)
    expect(page.get_by_test_id("compiling")).to_be_visible()
    expect(page.get_by_test_id("uncompiled")).to_be_hidden()
    advice = page.get_by_test_id("uncompiled").locator("a").get_attribute("href")
    assert f'id="{advice.partition("#")[2]}"' in page.request.get(advice).text()
    page.keyboard.press("r")
    viewer.goto("/join/" + page.get_by_test_id("room-code").inner_text())
    page.keyboard.press("Escape")
    page.get_by_test_id("run").click()
    viewer.wait_for_selector(".moment b")
    wait_until(lambda: step_of(viewer) > 40)
    old = server.workers()
    assert not any(loaded(worker, copy) for worker in old)

    held.rename(last)
    wait_until(lambda: not any(map(is_alive, old)))
    wait_until(lambda: any(str(last) in loaded(worker, copy) for worker in server.workers()))
    step = max(step_of(page), step_of(viewer))
    assert step > 40
    wait_until(lambda: min(step_of(page), step_of(viewer)) > step + 5)
    assert not loaded(psutil.Process(server.process.pid), copy)
    for each in (page, viewer):
        expect(each.get_by_test_id("compiling")).to_be_hidden()
        expect(each.get_by_test_id("uncompiled")).to_be_hidden()
        expect(each.get_by_test_id("problem")).to_be_hidden()
