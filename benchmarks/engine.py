"""The textbook engine's speed and memory: breadth-first search with dead squares.

Each search runs in a process of its own, so that its memory is what the system saw it use.
"""

import argparse
import json
import statistics
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import perf_counter, process_time
from typing import NamedTuple

import psutil

from sokoscope.server.commands.inputs import select_levels
from sokoscope.solver import Level, Search, Settings, load

SOKOSCOPE = Path(sys.executable).with_name("sokoscope")
SMALL_LEVEL = "#######\n#@ $ .#\n#######\n"
STARTS = 20


class Cost(NamedTuple):
    expanded: int
    stored: int
    seconds: float
    bytes: int


def search(rows: tuple[str, ...], expansions: int) -> Cost:
    process, level = psutil.Process(), Level(rows)
    before, began = process.memory_info().rss, process_time()
    running = Search(level, Settings(algorithm="bfs", prune="dead-square", memory_limit=0))
    running.run(expansions)
    seconds, used = process_time() - began, process.memory_info().rss - before
    return Cost(running.step, running.snapshot().counters.stored, seconds, used)


def ours(level: Level, expansions: int) -> Cost:
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(search, level.rows, expansions).result()


def baseline_rate(program: Path, level: Level, expansions: int) -> float:
    command = [str(program.resolve()), str(expansions)]
    said = json.loads(subprocess.check_output(command, input=f"{level}\n", text=True))
    return float(said["expanded"] / said["seconds"])


def measure(level: Level, options: argparse.Namespace) -> str:
    costs, ratios = [], []
    for _ in range(options.rounds):
        costs.append(cost := ours(level, options.expansions))
        if options.baseline:
            theirs = baseline_rate(options.baseline, level, options.expansions)
            ratios.append(cost.expanded / cost.seconds / theirs)
    cost = sorted(costs, key=lambda cost: cost.seconds)[len(costs) // 2]
    large = ours(level, 10 * options.expansions)
    versus = f", {statistics.median(ratios):.2f} times the baseline" if ratios else ""
    return (
        f"{cost.expanded / cost.seconds:,.0f} expansions a second{versus}; "
        f"{cost.bytes / cost.stored:.0f} and then {large.bytes / large.stored:.0f} bytes a state; "
        f"{large.expanded / cost.expanded:.1f} times the expansions "
        f"store {large.stored / cost.stored:.1f} times the states, "
        f"in {large.seconds / cost.seconds:.1f} times the time "
        f"and {large.bytes / cost.bytes:.1f} times the memory"
    )


def whole_process_seconds() -> float:
    began = perf_counter()
    subprocess.check_output([SOKOSCOPE, "solve", "-"], input=SMALL_LEVEL, text=True)
    return perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("collections", nargs="+", type=Path)
    add("--level", metavar="WHICH", help="such as 2,3,5, in each collection")
    add("--expansions", type=int, default=1_000_000)
    add("--rounds", type=int, default=3)
    add(
        "--baseline",
        type=Path,
        metavar="PROGRAM",
        help="takes the expansions as its argument and a level as its input, "
        "and prints JSON with `expanded` and `seconds`",
    )
    options = parser.parse_args()
    for path in options.collections:
        for number, level in select_levels(load(path), options.level).items():
            if not level.error:
                boxes = sum(map(str(level).count, "$*"))
                print(f"{path.stem} {number}, {boxes} boxes: {measure(level, options)}", flush=True)
    start = statistics.median(whole_process_seconds() for _ in range(STARTS))
    print(f"`sokoscope solve` on a small level, as a whole process: {start:.2f} s")


if __name__ == "__main__":
    main()
