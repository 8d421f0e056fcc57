"""How long a trace of a million steps takes to open and to seek in, and how much memory it needs.

The traces are of breadth-first search, as a program with one printf or with several prints them.
"""

import argparse
from collections.abc import Callable
from functools import partial
from time import process_time

from sokoscope.server.commands.inputs import select_levels
from sokoscope.solver import Level, Search, Settings, load, loads
from sokoscope.solver.traces.lines import header, position_line
from sokoscope.solver.traces.recording import write_trace
from sokoscope.solver.traces.timeline import RecordedTimeline
from sokoscope.solver.traces.trace import read_trace

MEGABYTE = 2**20
WAREHOUSE = """\
##############
#@     #     #
# $ $ $  $ $ #
#   ##   #   #
# $ $ $ $ $  #
#      ##    #
#  #         #
#  ..........#
##############
"""


def expansions_only(level: Level, steps: int) -> bytes:
    search = Search(level, Settings(algorithm="bfs", prune="dead-square", node_limit=steps))
    lines, stride = [header(level)], level.width
    while search.run(1) == "searching":
        node = search.snapshot().node
        player, *boxes = [(at // stride + 1, at % stride + 1) for at in (node.player, *node.boxes)]
        lines.append(position_line("expand", player, boxes, g=node.g))
    return "".join(lines).encode()


def with_successors(level: Level, megabytes: int) -> bytes:
    """Cut off at that size, in the middle of a line."""
    steps, parts = megabytes * 1200, list[str]()
    settings = Settings(algorithm="bfs", prune="dead-square", node_limit=steps)
    write_trace(Search(level, settings), parts.append)
    return "".join(parts).encode()[: megabytes * MEGABYTE]


def seconds(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return process_time() - began


def seek(timeline: RecordedTimeline, step: int) -> None:
    """All that a frame of the page needs."""
    timeline.rewind()
    timeline.run(step)
    timeline.snapshot()
    timeline.history()


def measure(name: str, data: bytes) -> None:
    splitting = seconds(lambda: sum(len(line.split()) for line in data.splitlines()))
    began = process_time()
    trace = read_trace(data)
    opening = process_time() - began
    timeline = RecordedTimeline(trace)
    seeks = [seconds(partial(seek, timeline, trace.steps * tenth // 10)) for tenth in range(11)]
    print(
        f"{name}: {trace.steps:,} steps, {len(trace):,} lines, {len(data) / MEGABYTE:.0f} MB\n"
        f"  opens in {opening:.2f} s, {opening / splitting:.1f} times what Python takes to split "
        f"it into words, and holds {trace.memory / MEGABYTE:.0f} MB\n"
        f"  the slowest of 11 seeks takes {1000 * max(seeks):.0f} ms, and the statistics of the "
        f"last step {1000 * seconds(timeline.statistics):.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", help="levels, in place of a built-in one with ten boxes")
    parser.add_argument("--level", default="1")
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--megabytes", type=int, default=100)
    arguments = parser.parse_args()
    levels = load(arguments.file) if arguments.file else loads(WAREHOUSE)
    for level in select_levels(levels, arguments.level).values():
        measure("Expansions only", expansions_only(level, arguments.steps))
        measure("With successors", with_successors(level, arguments.megabytes))


if __name__ == "__main__":
    main()
