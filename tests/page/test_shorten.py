from urllib.parse import urlencode

from playwright.sync_api import expect
from support.explorer import expect_value

from sokoscope.solver import Level, solve

SMALL = ("#######", "#     #", "# $$ .#", "# # $.#", "#@   .#", "#######")
# Too many boxes for a proof, and for the wider searches to end soon.
HALL = ("#" * 122, "#@" + " " * 119 + "#", *(f"#{row * 40}#" for row in (" $ ", "   ", " . ")))
HALL += (*["#" + " " * 120 + "#"] * 12, "#" * 122)


def open_moves(page, rows, moves):
    page.add_init_script(f"history.replaceState({{moves: '{moves}'}}, '')")
    page.goto("/?" + urlencode({"level": "|".join(rows).replace(" ", "-")}))
    expect_value(page, "solution-position", 0)


def test_shortening_reaches_the_minimum_of_either_cost(page):
    poor = solve(Level(SMALL), algorithm="dfs").solution
    fewest = solve(Level(SMALL), algorithm="astar").solution.pushes
    open_moves(page, SMALL, poor.lurd)
    gain = page.get_by_test_id("shorten-gain")
    page.get_by_test_id("shorten").click()
    expect(gain).to_contain_text("The fewest pushes possible.")
    expect(gain).to_contain_text(f"{poor.pushes} → {fewest} pushes")
    expect(page.get_by_test_id("solution-position")).to_have_text(f"Push 0 of {fewest}")
    expect(page.get_by_test_id("shorten")).to_be_focused()

    page.get_by_label("What to shorten").select_option("moves")
    page.get_by_test_id("shorten").click()
    expect(gain).to_contain_text("The fewest moves possible.")
    fewest = solve(Level(SMALL), algorithm="astar", cost="moves").solution.moves
    expect(page.get_by_text(f"Move 0 of {fewest}")).to_be_visible()
    page.get_by_test_id("solution-next").click()
    expect_value(page, "solution-position", 1)


def test_stopping_keeps_the_gain(page):
    open_moves(page, HALL, "rDDDrddlUluuuurr" + "rrDDuur" * 39)
    page.get_by_label("What to shorten").select_option("moves")
    gain = page.get_by_test_id("shorten-gain")
    page.get_by_test_id("shorten").click()
    expect(gain).to_contain_text("82 → 80 pushes")
    page.get_by_test_id("shorten").filter(has_text="Stop").click()
    expect(gain).to_contain_text("Stopped.")
    expect(page.get_by_test_id("solution-position")).to_have_text("Push 0 of 80")
