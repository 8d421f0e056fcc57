import io

import pytest
from PIL import Image
from playwright.sync_api import expect
from support.accessibility import serious_violations
from support.commands import run
from support.downloads import save
from support.explorer import ROWS, expect_value, open_search

from sokoscope.solver import Level, Search, Settings, solve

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


def embed(new_page, folder, code):
    """The frame of a course page, once it is checked that nothing vital is out of its sight."""
    (folder / "course.html").write_text(f'<meta charset="utf-8">{code}', encoding="utf-8")
    page = new_page(offline=True)
    page.goto((folder / "course.html").as_uri())
    frame = page.locator("iframe").content_frame
    expect(frame.get_by_test_id("status")).to_have_attribute("data-value", "paused")
    vital = ".board canvas, .lane canvas, .counter-frontier, .count-frontier, .stepping, .timeline"
    parts = frame.locator(vital).filter(visible=True).all()
    assert len(parts) >= 4
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)
    assert frame.locator(".board, .lane .plot").first.bounding_box()["height"] > 140
    return frame


def test_an_export_opens_at_a_far_step_in_a_small_frame(new_page, tmp_path):
    flags = ["-i", "bfs", "--prune", "none", "--at", 60, "--steps", 8, "--layers", "no-dead"]
    printed = export(tmp_path, *flags)[1]
    frame = embed(new_page, tmp_path, printed.partition("To embed it: ")[2])
    search = Search(Level(ROWS), algorithm="bfs", prune="none")
    search.run(60)
    expect_value(frame, "frontier", search.snapshot().counters.frontier)
    expect(frame.get_by_test_id("waiting").first).to_be_in_viewport(ratio=0.99)
    expect_value(frame, "dead", 0)
    expect(frame.get_by_test_id("cut-short")).to_contain_text("steps 58 to 66")
    for step in (59, 58, 0):
        frame.get_by_test_id("back").click()
        expect_value(frame, "expanded", step)


def test_an_export_says_why_it_cannot_show_a_node(new_page, tmp_path):
    flags = ["-i", "bfs", "--prune", "none", "--at", 60, "--steps", 8, "--tab", "tree"]
    page = new_page(offline=True)
    page.goto(export(tmp_path, *flags)[0].as_uri())
    expect(page.get_by_test_id("tree-summary")).to_contain_text("nodes")
    tree, problem = page.locator(".panel-tree canvas[tabindex]"), page.get_by_test_id("problem")
    for key in ("ArrowUp", *["ArrowLeft"] * 8):
        tree.press(key)
    expect(problem).to_contain_text("This recording leaves out node n")


def test_an_export_of_the_end_keeps_its_tab(new_page, tmp_path):
    page = new_page(offline=True)
    page.goto(export(tmp_path, "-i", "astar", "--at", "end", "--tab", "frontier")[0].as_uri())
    expect_value(page, "status", "solved")
    expect(page.get_by_test_id("waiting").first).to_be_visible()


def save_figure(page, folder, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    download.value.save_as(folder / download.value.suggested_filename)
    return folder / download.value.suggested_filename


def test_the_page_makes_a_figure_of_its_moment(page, new_page, tmp_path):
    open_search(page, title=TITLE, algorithm="astar", step=3, layers="no-region")
    page.get_by_role("tab", name="Tree").click()
    page.keyboard.press("e")
    assert not serious_violations(page)
    assert "The search tree" in save_figure(page, tmp_path, "Save a still").read_text("utf-8")
    save_figure(page, tmp_path, "Save the page")
    frame = embed(new_page, tmp_path, page.get_by_test_id("iframe").input_value())
    expect_value(frame, "expanded", 3)
    expect_value(frame, "reachable", 0)
    expect(frame.get_by_test_id("tree-summary")).to_be_visible()


def test_a_race_is_saved_and_goes_on_in_lockstep(page, new_page, tmp_path):
    level = "%7C".join(ROWS).replace(" ", "-").replace("#", "%23")
    page.goto(f"/compare?level={level}&lane=algorithm:bfs&lane=algorithm:astar&step=2")
    expect_value(page, "status", "paused")
    page.get_by_role("button", name="Make a figure").click()
    assert "B: A*" in save_figure(page, tmp_path, "Save a still").read_text("utf-8")
    save_figure(page, tmp_path, "Save the page")
    frame = embed(new_page, tmp_path, page.get_by_test_id("iframe").input_value())
    counts = frame.locator(".count-expanded b").filter(visible=True)
    frame.get_by_test_id("step").click()
    expect(counts).to_have_text(["3", "3"])
    frame.get_by_test_id("step").press("End")
    totals = [solve(Level(ROWS), algorithm=name).expanded for name in ("bfs", "astar")]
    expect(counts).to_have_text([str(total) for total in totals])
    expect(frame.locator("a[href]")).to_have_count(0)
