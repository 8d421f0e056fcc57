import struct

from playwright.sync_api import expect
from support.accessibility import serious_violations
from support.downloads import as_text, save, saved_rows
from support.explorer import ROWS, expect_value, open_search

from sokoscope.solver.model.level import Level
from sokoscope.solver.search.inspect.watched import WatchedSearch
from sokoscope.solver.search.settings import Settings


def engine(step=None, **settings):
    search = WatchedSearch(Level(ROWS), Settings(**{"algorithm": "astar", **settings}))
    search.run(step)
    return search


def open_tab(page, name, **query):
    open_search(page, **query)
    page.get_by_role("tab", name=name).click()


def expect_tree(page, search):
    tree = search.tree(0, 100_000)
    expect_value(page, "tree-summary", tree.available)
    shown = [[row[1], row[3], row[4]] for row in saved_rows(page, "the tree")[1:]]
    parents = [None if parent < 0 else parent for parent in tree.parent]
    assert shown == as_text(zip(parents, tree.step, tree.verdict, strict=True))


def test_the_tree_is_the_engines_forward_and_back_and_marks_the_solution(page):
    open_tab(page, "Tree", step=4)
    expect_tree(page, engine(4))
    page.keyboard.press("ArrowLeft")
    expect_tree(page, engine(3))
    page.keyboard.press("End")
    expect_value(page, "tree-solution", len(engine().solution_path()))
    expect(page.get_by_test_id("tree-solution")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_test_id("tree-solution")).to_be_hidden()
    page.get_by_role("button", name="Enlarge").click()
    assert page.get_by_test_id("tree").bounding_box()["width"] > 1280 * 0.6
    assert serious_violations(page) == []


def test_a_node_picked_by_key_or_pointer_goes_on_the_board(page):
    open_tab(page, "Tree", step=1)
    nodes = engine(1).tree(0, 100).available
    expect_value(page, "tree-summary", nodes)
    canvas = page.get_by_test_id("tree")
    canvas.press("ArrowDown")
    canvas.press("ArrowRight")
    expect(page.get_by_test_id("narration")).to_contain_text("Node n2 is 1 push from the start")
    expect_value(page, "expanded", 1)
    canvas.click(position={"x": canvas.bounding_box()["width"] / 2 + 14, "y": 44})
    expect(page.get_by_test_id("narration")).to_contain_text("Node n0 is the start")


def test_the_tree_shows_rounds_and_says_when_it_is_cut_off(page):
    rounds = engine(200, algorithm="iddfs").tree(0, 0).thresholds
    open_tab(page, "Tree", algorithm="iddfs", step=200)
    summary = page.get_by_test_id("tree-summary")
    expect(summary).to_contain_text(f"round {len(rounds)}, threshold {rounds[-1][1]}")

    endless = {"algorithm": "bfs", "search": "tree", "state": "steps"}
    open_tab(page, "Tree", step=60_000, **endless)
    recorded = engine(60_000, **endless).tree(0, 0).available
    expect(summary).to_have_text(f"Cut off at the first {recorded:,} nodes")
    page.keyboard.press("Home")
    expect(summary).to_have_text("1 node")


def test_the_tree_zooms_by_pinch_on_a_phone(new_page):
    page = new_page(viewport={"width": 390, "height": 844}, has_touch=True)
    open_tab(page, "Tree", algorithm="bfs", prune="none", step=100)
    page.get_by_role("button", name="Enlarge").click()
    canvas = page.get_by_test_id("tree")
    expect_value(
        page, "tree-summary", engine(100, algorithm="bfs", prune="none").tree(0, 0).available
    )
    expect(canvas).to_have_attribute("data-zoom", "0")
    y = canvas.bounding_box()["y"] + 100
    devtools = page.context.new_cdp_session(page)
    for kind, spread in [("touchStart", 20), ("touchMove", 60), ("touchMove", 120)]:
        fingers = [{"x": 195 + side * spread, "y": y, "id": side + 1} for side in (-1, 1)]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(canvas).not_to_have_attribute("data-zoom", "0")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.get_by_test_id("tree-summary").bounding_box()["height"] < 20  # one line
    page.get_by_role("tab", name="Layers").click()
    expect_value(page, "layers-summary", 100)
    panel = page.locator(".panel-layers")
    assert panel.evaluate("panel => panel.scrollHeight - panel.clientHeight") == 0


def test_the_charts_hold_the_engines_values(page):
    search = engine(6)
    statistics, history = search.statistics(), search.history()
    open_tab(page, "Layers", step=6)
    expect_value(page, "layers-summary", 6)
    width = search.level.width
    expected = {
        "Options at each depth": [(row[0], *row) for row in statistics.by_depth],
        "Nodes in each f layer": [(f, f, count) for f, count in statistics.by_f],
        "g against h": [(g, g, h, h, count) for g, h, count in statistics.by_g_and_h],
        "Where boxes have been": [
            (at // width + 1, at % width + 1, count) for at, count in statistics.box_visits
        ],
        "Prunings by rule": search.snapshot().counters.pruned.items(),
        "The lower bound": [(sample.step, sample.lower_bound) for sample in history],
        "Memory": [(sample.step, sample.memory) for sample in history],
        "the frontier chart": [(sample.step, sample.frontier) for sample in history],
    }
    for name, rows in expected.items():
        assert saved_rows(page, name)[1:] == as_text(rows), name
    picture = save(page, "g against h", "Picture (PNG)")
    assert (picture[1:4], struct.unpack(">II", picture[16:24])) == (b"PNG", (1600, 900))
    assert serious_violations(page) == []


def test_layers_asks_only_while_it_shows(page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    open_tab(page, "Layers", algorithm="bfs", search="tree", state="steps", speed=100, step=1)
    expect_value(page, "layers-summary", 1)
    page.get_by_role("tab", name="Successors").click()
    page.keyboard.press("Space")
    page.wait_for_function(
        "() => document.querySelector('[data-testid=expanded]').dataset.value > 80"
    )
    assert sum("statistics" in text for text in sent) == 1


def test_the_tree_marks_as_many_nodes_as_wait_in_the_frontier(page):
    open_tab(page, "Tree", step=4)
    summary = page.get_by_test_id("tree-summary")
    # A goal leaves the frontier with no children, so the leaves alone would be one too many.
    for key, step in (("ArrowLeft", 3), ("End", None), ("Home", 0)):
        page.keyboard.press(key)
        size = engine(step).snapshot().counters.frontier
        expect(summary).to_have_attribute("data-frontier", str(size))
    expect(page.locator(".panel-tree .legend")).to_contain_text("FrontierExpanded")
