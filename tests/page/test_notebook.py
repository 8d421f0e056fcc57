"""A search shown by a real kernel, and that output opened in a browser."""

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import expect
from support.explorer import ROWS, expect_value

TITLE = '"></iframe><b>{page}&amp;é'
CELLS = [
    f"""
from sokoscope.solver import Level, Search
level = Level({tuple(ROWS)!r}, {TITLE!r})
search = Search(level, algorithm="bfs")
search.run(2)
search
""",
    """
assert (search.step, search.status) == (2, "searching")
def off_goal(position):
    return len(position.boxes - position.goals) / 2
own = Search(level, heuristic=off_goal, prune=["all", lambda _: False], state=lambda at: at.key)
own.run()
own
""",
]


def test_a_search_shows_as_the_explorer(new_page, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    NotebookClient(notebook, kernel_name="python3", timeout=120).execute()
    outputs = [cell.outputs[-1].data["text/html"] for cell in notebook.cells]
    assert max(map(len, outputs)) < 1_000_000
    saved = tmp_path / "notebook.html"
    saved.write_text("".join(['<meta charset="utf-8">', *outputs]), encoding="utf-8")
    page = new_page(offline=True, viewport={"width": 1000, "height": 1400})
    page.goto(saved.as_uri())
    paused, ended = (page.locator("iframe").nth(number).content_frame for number in range(2))

    expect(paused.get_by_test_id("title")).to_have_text(TITLE)
    expect_value(paused, "expanded", 2)
    paused.get_by_test_id("step").click()
    expect_value(paused, "expanded", 3)
    expect_value(ended, "status", "solved")
    expect(ended.locator("#toolbar")).to_contain_text("off_goal")
