import io

import pytest
from PIL import Image
from playwright.sync_api import expect
from support.accessibility import serious_violations
from support.commands import run
from support.downloads import save
from support.explorer import ROWS, expect_value, open_search

from sokoscope.solver import Level, Search, Settings

TITLE = "</script><img src=x> & <b>é"


@pytest.fixture
def open_offline(new_page):
    requested = []

    def open_file(path):
        page = new_page(offline=True)
        page.on("request", lambda request: requested.append(request.url[:5]))
        page.goto(path.as_uri())
        expect_value(page, "status", "ready")
        return page

    yield open_file
    assert set(requested) <= {"file:", "data:", "blob:"}
    assert requested.count("file:") == 1


def export(folder, *flags):
    path = folder / "run.html"
    text = "\n".join([*ROWS, f"Title: {TITLE}"])
    return path, run("export", "-", "-o", path, *flags, input=text).stdout


def test_an_export_steps_runs_and_plays_its_solution(open_offline, tmp_path):
    page = open_offline(export(tmp_path, "-i", "bfs")[0])
    expect(page.get_by_test_id("title")).to_have_text(TITLE)
    expect(page.get_by_test_id("cut-short")).to_have_count(0)
    snapshots = list(Search(Level(ROWS), Settings(algorithm="bfs")))
    for snapshot in snapshots[:3]:
        page.get_by_test_id("step").click()
        for counter in ("expanded", "generated", "frontier"):
            expect_value(page, counter, getattr(snapshot.counters, counter))
        expect(page.get_by_test_id("successor")).to_have_count(len(snapshot.successors))
    assert not serious_violations(page)
    page.get_by_test_id("back").click()
    page.get_by_role("tab", name="Tree").click()
    expect_value(page, "tree-summary", snapshots[1].counters.generated + 1)
    page.get_by_role("tab", name="Layers").click()
    expect_value(page, "layers-summary", 2)
    page.get_by_role("tab", name="Frontier").click()
    expect(page.get_by_test_id("waiting")).to_have_count(snapshots[1].counters.frontier)
    page.get_by_test_id("waiting").first.get_by_role("button").click()
    expect_value(page, "g", snapshots[2].node.g)
    page.keyboard.press("Shift+ArrowRight")
    expect_value(page, "expanded", next(s.step for s in snapshots if s.node.depth == 2))
    page.keyboard.type("+" * 7)
    page.get_by_test_id("run").click()
    expect_value(page, "status", "solved")
    expect_value(page, "expanded", snapshots[-1].step)
    page.get_by_test_id("solution-next").click()
    expect_value(page, "solution-position", 1)


def test_an_export_that_is_cut_short_says_so_and_keeps_the_end(open_offline, tmp_path):
    path, printed = export(tmp_path, "-i", "bfs", "--steps", 2)
    assert "cut short to the first 2 of" in printed
    page = open_offline(path)
    expect(page.get_by_test_id("cut-short")).to_contain_text("first 2 of")
    for _ in range(3):
        page.get_by_test_id("step").click()
    expect_value(page, "status", "solved")
    expect_value(page, "solution-position", 0)
    page.get_by_role("tab", name="Tree").click()
    expect(page.get_by_test_id("tree-summary")).to_contain_text("Cut off")
    page.get_by_test_id("back").click()
    expect_value(page, "expanded", 2)


def test_the_page_saves_its_search_and_a_gif(page, open_offline, tmp_path):
    open_search(page, title=TITLE, algorithm="greedy", step=10**6)
    expanded = page.get_by_test_id("expanded").get_attribute("data-value")
    with page.expect_download() as download:
        page.get_by_role("button", name="GIF").click()
    assert Image.open(io.BytesIO(download.value.path().read_bytes())).n_frames > 10
    (tmp_path / "run.html").write_bytes(save(page, "this search"))
    saved = open_offline(tmp_path / "run.html")
    expect(saved.get_by_test_id("title")).to_have_text(TITLE)
    saved.keyboard.press("End")
    expect_value(saved, "expanded", expanded)
    expect(saved.get_by_role("button", name="GIF")).to_have_count(0)
