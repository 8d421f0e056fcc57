"""What the page says of one node must be what the engine says."""

import re

from playwright.sync_api import expect
from support.explorer import ROWS, expect_value, open_search

from sokoscope.server.workers.worker.quiz import position_of
from sokoscope.solver.model.level import Level
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.inspect.watched import WatchedSearch
from sokoscope.solver.search.settings import Settings


def watched(step, **settings):
    search = WatchedSearch(Level(ROWS), Settings(**{"algorithm": "astar", **settings}))
    search.run(step)
    return search


def attributes(locator, name):
    return locator.evaluate_all("(all, name) => all.map(one => one.getAttribute(name))", name)


def test_the_page_shows_the_engines_values(page):
    search = watched(3)
    now = search.snapshot()
    open_search(page, step=4)
    page.get_by_test_id("back").click()
    page.get_by_role("button", name="By rule").click()
    shown = {
        "expanded": 3,
        "generated": now.counters.generated,
        "frontier": now.counters.frontier,
        "pruned": sum(now.counters.pruned.values()),
        "lower-bound": now.lower_bound,
        "g": now.node.g,
        "h": now.node.h,
        "reachable": len(now.reachable),
        "dead": len(search.layout().dead),
        **{f"tally-{rule}": count for rule, count in now.counters.pruned.items()},
    }
    for test_id, value in shown.items():
        expect_value(page, test_id, value)
    verdicts = [successor.verdict for successor in now.successors]
    assert attributes(page.get_by_test_id("successor"), "data-verdict") == verdicts
    expect(page.get_by_test_id("narration")).to_contain_text(
        f"f = {now.node.g} + {now.node.h} = {now.node.f:g}. Of its {len(verdicts)} pushes"
    )

    page.get_by_role("tab", name="Frontier").click()
    waiting = search.frontier(24)
    expect(page.get_by_test_id("waiting")).to_have_count(len(waiting))
    cards = page.get_by_test_id("waiting").get_by_role("button")
    assert attributes(cards, "data-node") == [str(node.id) for node in waiting]

    cards.nth(1).click()
    expect(page.get_by_test_id("narration")).to_contain_text(f"Node n{waiting[1].id} is")
    expect_value(page, "h", waiting[1].h)
    rest = WatchedSearch(position_of(search, waiting[1].id), Settings(algorithm="bfs"))
    rest.run()
    solution = rest.result().solution
    page.get_by_role("button", name="True cost").click()
    expect(page.get_by_test_id("true-cost")).to_have_text(str(solution.pushes) if solution else "∞")


def test_a_duplicate_leads_to_its_twin_and_a_card_marks_its_line_of_code(page):
    step, twin = next(
        (now.step, successor.twin)
        for now in watched(0, algorithm="bfs")
        for successor in now.successors
        if successor.verdict == "duplicate"
    )
    open_search(page, algorithm="bfs", step=step)
    page.keyboard.press("c")
    current = page.get_by_test_id("pseudocode").locator("[aria-current]")
    expect(current).to_contain_text("oldest")
    duplicate = page.locator("[data-verdict=duplicate]").first
    duplicate.get_by_role("button").first.hover()
    expect(current).to_contain_text("seen before")
    duplicate.get_by_role("button", name="twin").click()
    expect(page.get_by_test_id("narration")).to_contain_text(f"Node n{twin} is")
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("narration")).to_contain_text("takes the oldest node")


def test_every_algorithm_is_narrated_and_shows_its_own_frontier(page):
    open_search(page)
    page.keyboard.press("c")
    page.get_by_role("tab", name="Frontier").click()
    for name in ALGORITHMS:
        page.evaluate("name => document.querySelector(`input[value='${name}']`).click()", name)
        expect_value(page, "status", "ready")
        page.keyboard.press("ArrowRight")
        at_work = ALGORITHMS[watched(1, algorithm=name).snapshot().algorithm]
        lead = re.compile("^The (proof|planner)") if at_work.strong else f"{at_work.label} takes"
        expect(page.get_by_test_id("narration")).to_contain_text(lead)
        expect(page.locator("main")).not_to_contain_text(re.compile("null|undefined|NaN"))
        if at_work.strong:
            expect(page.get_by_role("tab", selected=True)).to_have_text("Method")
        elif page.get_by_test_id("frontier").get_attribute("data-value") != "0":
            expect(page.locator("[data-kind]")).to_have_attribute("data-kind", at_work.frontier)


def test_dead_squares_and_terms_explain_themselves(new_page):
    page = new_page(reduced_motion="reduce", has_touch=True)
    open_search(page)
    tooltip = page.get_by_role("tooltip")
    for reason in ["corner", "slide along the wall"]:
        page.keyboard.press("d")
        expect(tooltip).to_contain_text(reason)

    page.get_by_label("Counters").get_by_text("Frontier", exact=True).tap()
    expect(tooltip).to_contain_text("waiting to be expanded")
    box = page.get_by_test_id("board").bounding_box()
    square = min(box["width"] / len(ROWS[0]), box["height"] / len(ROWS))
    top_left = {"x": box["width"] / 2 - 2 * square, "y": box["height"] / 2 - 1.5 * square}
    page.get_by_test_id("board").tap(position=top_left)
    expect(tooltip).to_contain_text("corner")

    page.get_by_role("button", name="Why dead?").click()
    dead = len(watched(0).layout().dead)
    expect(page.get_by_test_id("narration")).to_contain_text(f"The other {dead} are dead")


def test_an_explorer_shows_anyones_frames_even_of_an_algorithm_it_does_not_know(page):
    open_search(page)
    text = page.evaluate(
        """async (rows) => {
          const { Explorer } = await import("/static/js/explorer/explorer.js");
          const { Connection } = await import("/static/js/net/connection.js");
          const run = new Connection().createRun();
          const next = new Promise((resolve) => run.addEventListener("frame", resolve));
          const settings = { algorithm: "astar" };
          const opened = await run.open({ rows, settings }, 1);
          const frame = (await next).detail;
          opened.offer = { label: "beam", frontier: null,
            panels: [], jumps: {}, questions: [], formula: "" };
          const recording = Object.assign(new EventTarget(), { open: async () => opened });
          const { session, dashboard, element } = new Explorer(recording);
          session.set({ rows, settings: opened.settings, step: 1 });
          await null;
          dashboard.toggleFold("pseudocode");
          recording.dispatchEvent(new CustomEvent("frame", { detail: frame }));
          return element.textContent;
        }""",
        ROWS,
    )
    assert "beam takes a node at depth 0" in text
    assert "the best in the frontier" in text
