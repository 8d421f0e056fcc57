"""A new recipe and a new heuristic get their own menus and words, though no script knows them."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import expect
from support.explorer import expect_value, open_search

SOLVER = Path(__file__).parents[2] / "solver"
HEURISTIC = """
from sokoscope.solver.engine.heuristics.base import Heuristic

class Seven(Heuristic):
    name, label, description = "seven", "Always seven", "The same guess everywhere."

    def estimate(self):
        return 7
"""
RECIPES = """
_SHARED = {"reopens": True, "complete": True, "proves": "bound"}
ALGORITHMS |= by_name(
    TextbookAlgorithm(
        "wary", "Wary", "Trusts g more.", formula="2 * g + h", frontier="priority queue", **_SHARED
    ),
    TextbookAlgorithm(
        "rounds", "Rounds", "Deepens.", formula="g + weight * h", frontier="stack", deepens=True,
        **_SHARED,
    ),
)
"""


def test_the_page_follows_a_new_recipe_and_heuristic(start_server, new_page, tmp_path):
    solver = shutil.copytree(SOLVER, tmp_path / "sokoscope/solver")
    (solver / "engine/heuristics/seven.py").write_text(HEURISTIC)
    with (solver / "search/algorithms.py").open("a") as algorithms:
        algorithms.write(RECIPES)
    server = start_server(env=os.environ | {"PYTHONPATH": str(tmp_path)})
    page = new_page(base_url=server.url)
    narration, code = page.get_by_test_id("narration"), page.get_by_test_id("pseudocode")

    open_search(page)
    for menu, option in (("Algorithm: ", "Wary"), ("Heuristic: ", "Always seven")):
        page.get_by_role("button", name=menu).click()
        page.get_by_role("radio", name=option).click()
    expect_value(page, "h", 7)
    expect(narration).to_contain_text("Wary will look for a way")
    page.get_by_test_id("step").click()
    expect(page.get_by_test_id("successor").filter(has_text="New").first).to_contain_text("f = 9")
    page.get_by_test_id("step").click()
    expect(narration).to_contain_text("Wary takes the node with the lowest f = 2 \u00d7 1 + 7 = 9.")
    page.get_by_role("button", name="Code", exact=True).click()
    expect(code).to_contain_text("node ← the one with the lowest f = 2 \u00d7 g + h")
    page.get_by_role("tab", name="Frontier").click()
    expect(page.get_by_test_id("waiting").first).to_contain_text("f = 9g 1 · h 7")
    page.get_by_role("button", name="More").click()
    expect(page.get_by_text("Wary ignores this.")).to_be_visible()

    open_search(page, algorithm="rounds", heuristic="seven", weight=3, step=1)
    expect(narration).to_contain_text(
        "the newest node, f = 0 + 3 \u00d7 7 = 21, within threshold 21."
    )
    expect(page.get_by_test_id("successor").filter(has_text="Cut off").first).to_contain_text(
        "f = 22 > 21"
    )
    page.get_by_role("button", name="Code", exact=True).click()
    expect(code).to_contain_text("if f > 21: cut it off")
    page.get_by_role("button", name="More").click()
    expect(page.get_by_label("Weight of h")).to_be_visible()
    expect(page.get_by_text("Rounds ignores this.")).to_have_count(0)
