"""What watching a search costs, in a real browser against a real server on loopback.

Every part runs breadth-first search with dead squares on one level, which must be hard enough to
last ten million expansions. Times are taken inside the page, from a key press to the animation
frame that shows its effect. The browser is $SOKOSCOPE_BROWSER, or Chromium on the PATH, or
Playwright's own.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import psutil
from playwright.sync_api import Page, sync_playwright

from sokoscope.solver.formats import one_line, read
from sokoscope.solver.model.level import Level
from sokoscope.solver.search.search import Search
from sokoscope.solver.search.settings import Settings

SOKOSCOPE = Path(sys.executable).with_name("sokoscope")
SEARCH: dict[str, Any] = {"algorithm": "bfs", "prune": "dead-square"}
FEWEST_BOXES = 10
RATE_EXPANSIONS = 3_000_000
RATE_ROUNDS = 3
TREE_NODES = 50_000
LONG_RUN = 10_000_000

PRESS_AND_WAIT = """async ([key, id, pattern]) => {
  const element = document.querySelector(`[data-testid=${id}]`);
  const began = performance.now();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  await new Promise((resolve) => {
    const check = () => new RegExp(pattern).test(element.dataset.value) && resolve();
    new MutationObserver(check).observe(element, { attributes: true });
    setTimeout(resolve, 60_000);
  });
  if (!new RegExp(pattern).test(element.dataset.value)) throw new Error(`${id} is not ${pattern}`);
  await new Promise(requestAnimationFrame);
  return performance.now() - began;
}"""

# Zooms from the whole tree to the closest view and back, panning all the while.
PAN_AND_ZOOM = """async (seconds) => {
  const canvas = document.querySelector("[data-testid=tree]");
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const at = { clientX: left + width / 2, clientY: top + height * 0.8 };
  const times = [await new Promise(requestAnimationFrame)];
  let inward = 1;
  while (times.at(-1) - times[0] < seconds * 1000) {
    if (["0", "1"].includes(canvas.dataset.zoom)) inward = canvas.dataset.zoom === "0" ? 1 : -1;
    const deltaX = 30 * Math.sin(times.length / 10);
    canvas.dispatchEvent(new WheelEvent("wheel", { ...at, deltaX, deltaY: -30 * inward }));
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, index) => time - times[index]);
}"""


@dataclass(frozen=True)
class Bench:
    page: Page
    level: Level
    server: psutil.Process

    def worker_seconds(self) -> float:
        return _seconds(self.server.children(recursive=True))

    def browser_seconds(self) -> float:
        assert self.page.context.browser
        devtools = self.page.context.browser.new_browser_cdp_session()
        processes = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
        devtools.detach()
        return float(sum(process["cpuTime"] for process in processes))

    def open(self, tab: str | None = None, **query: object) -> None:
        link = {"level": one_line(self.level), "speed": "max", **SEARCH, **query}
        self.page.goto(f"/?{urlencode(link)}")
        self.page.wait_for_selector("[data-testid=status][data-value]:not([data-value=running])")
        if tab:
            self.page.get_by_role("tab", name=tab).click()

    def press(self, key: str, test_id: str, pattern: object) -> float:
        """Milliseconds until the element's value matches, and is drawn."""
        return float(self.page.evaluate(PRESS_AND_WAIT, [key, test_id, f"^({pattern})$"]))

    def value(self, test_id: str) -> str:
        return self.page.get_by_test_id(test_id).get_attribute("data-value") or ""

    def require_step(self, step: int) -> None:
        if self.value("expanded") != str(step):
            sys.exit(f"The search ended before step {step:,}; choose a harder --level.")


def report(name: str, milliseconds: list[float]) -> None:
    median, worst = statistics.median(milliseconds), max(milliseconds)
    print(f"{name}: median {median:.0f} ms, worst {worst:.0f} ms, of {len(milliseconds)}")


def rate(bench: Bench) -> None:
    """The same expansions watched in each view and unwatched, in processor time.

    The two run side by side, so that whatever else slows the machine slows both. Watched, it is
    all that the workers used. The page's share is all the browser's processes, over the clock.
    """
    views = ("Successors", "Frontier", "Tree", "Layers", "Debug")
    kept: dict[str, list[float]] = {view: [] for view in views}
    shares: dict[str, list[float]] = {view: [] for view in views}
    for _ in range(RATE_ROUNDS):
        for view in views:
            bench.open(view, node_limit=RATE_EXPANSIONS)
            bench.page.wait_for_timeout(500)  # until the page has finished loading
            workers, browser = bench.worker_seconds(), bench.browser_seconds()
            with ThreadPoolExecutor() as beside:
                unwatched = beside.submit(_unwatched_seconds, bench.level)
                seconds = bench.press(" ", "status", "limit|solved|unsolvable") / 1000
                shares[view].append((bench.browser_seconds() - browser) / seconds)
            kept[view].append(unwatched.result() / (bench.worker_seconds() - workers))
            bench.require_step(RATE_EXPANSIONS)
    for view in views:
        print(f"{view} open: watched over unwatched {_spread(kept[view])}")
        print(f"{view} open: the page's share of a core {_spread(shares[view])}")


def _unwatched_seconds(level: Level) -> float:
    search = Search(level, Settings(**SEARCH))
    began = time.thread_time()
    search.run(RATE_EXPANSIONS)
    return time.thread_time() - began


def _spread(ratios: list[float]) -> str:
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def _seconds(processes: list[psutil.Process]) -> float:
    return float(sum(sum(process.cpu_times()[:2]) for process in processes))


def latency(bench: Bench) -> None:
    """Run, pause and cancel at full speed. To cancel is to go back to the start while running."""
    times: dict[str, list[float]] = {"first frame after Run": [], "pause": [], "cancel": []}
    bench.open()
    for _ in range(5):
        times["first frame after Run"].append(bench.press(" ", "expanded", r"[1-9]\d*"))
        bench.page.wait_for_timeout(300)
        times["pause"].append(bench.press(" ", "status", "paused"))
        bench.press(" ", "status", "running")
        bench.page.wait_for_timeout(300)
        times["cancel"].append(bench.press("Home", "status", "ready"))
    for name, milliseconds in times.items():
        report(name, milliseconds)


def steps(bench: Bench) -> None:
    forward, back = [], []
    for step in (10, 1_000, 5_000, 9_999):
        bench.open(step=step)
        for _ in range(5):
            forward.append(bench.press("ArrowRight", "expanded", step + 1))
            back.append(bench.press("ArrowLeft", "expanded", step))
    report("a step forward", forward)
    report("a step back", back)


def link(bench: Bench) -> None:
    bench.open(step=1_000_000)
    milliseconds = bench.page.evaluate("performance.now()")
    bench.require_step(1_000_000)
    print(f"a link to step 1,000,000: {milliseconds / 1000:.2f} s")


def tree(bench: Bench) -> None:
    search = Search(bench.level, Settings(**SEARCH))
    while search.snapshot().counters.generated < TREE_NODES and search.run(10) == "searching":
        pass
    nodes = search.snapshot().counters.generated + 1
    bench.open("Tree", step=search.step)
    bench.page.wait_for_selector(f"[data-testid=tree-summary][data-value='{nodes}']")
    for size in ("beside the board", "enlarged"):
        gaps = sorted(bench.page.evaluate(PAN_AND_ZOOM, 3))
        mean, slow = 1000 / statistics.mean(gaps), 1000 / gaps[int(0.95 * len(gaps))]
        print(f"tree of {nodes:,} nodes, {size}: {mean:.0f} frames a second, 95% over {slow:.0f}")
        bench.page.get_by_role("button", name="Enlarge").click()


def memory(bench: Bench) -> None:
    """The page's heap and elements after collecting garbage, with Tree and Layers open in turn."""
    bench.open("Tree", node_limit=LONG_RUN, memory_limit=0)
    devtools = bench.page.context.new_cdp_session(bench.page)
    bench.press(" ", "status", "running")
    heaps = []
    for fifth in range(1, 6):
        bench.page.wait_for_function(
            """(step) => {
              const value = (id) => document.querySelector(`[data-testid=${id}]`).dataset.value;
              return Number(value("expanded")) >= step || value("status") !== "running";
            }""",
            arg=LONG_RUN * fifth // 5,
            polling=100,
        )
        devtools.send("HeapProfiler.collectGarbage")
        usage = devtools.send("Runtime.getHeapUsage")
        heaps.append((usage["usedSize"] + usage.get("backingStorageSize", 0)) / 2**20)
        elements = devtools.send("Memory.getDOMCounters")["nodes"]
        step = int(bench.value("expanded"))
        print(f"memory at step {step:,}: {heaps[-1]:.1f} MB of heap, {elements:,} DOM nodes")
        bench.page.get_by_role("tab", name="Layers" if fifth % 2 else "Tree").click()
    bench.require_step(LONG_RUN)
    print(f"heap at the end over heap after a fifth: {heaps[-1] / heaps[0]:.2f}")


PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part for part in (rate, latency, steps, link, tree, memory)
}


@contextmanager
def serving() -> Iterator[tuple[str, psutil.Process]]:
    command = [str(SOKOSCOPE), "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout and re.search(r"http://[^\s/]+", server.stdout.readline())
            if not address:
                sys.exit("The server did not start.")
            yield address[0], psutil.Process(server.pid)
        finally:
            server.kill()


def choose_level(path: Path, number: int | None) -> Level:
    for place, level in enumerate(read(path.read_bytes()), 1):
        boxes = sum(row.count("$") + row.count("*") for row in level.rows)
        if not level.error and (place == number if number else boxes >= FEWEST_BOXES):
            print(f"level {place} of {path.name}, with {boxes} boxes")
            return level
    sys.exit(f"{path} has no such level; choose one with --level.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection", type=Path)
    parser.add_argument("--level", type=int, help=f"default: the first with {FEWEST_BOXES} boxes")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    level = choose_level(arguments.collection, arguments.level)
    executable = os.environ.get("SOKOSCOPE_BROWSER") or shutil.which("chromium")
    with serving() as (url, server), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        for name in arguments.parts:
            page = browser.new_page(base_url=url, viewport={"width": 1280, "height": 720})
            page.set_default_timeout(120_000)
            PARTS[name](Bench(page, level, server))
            page.close()


if __name__ == "__main__":
    main()
