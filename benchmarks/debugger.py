"""What a breakpoint and "why not?" cost, in processor time, on a search and on its trace.

The search is breadth-first with dead squares. The position that it runs to, and is asked about, is
the end of a solution, which it must not come near.
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from sokoscope.solver import Search, Settings, load, solve
from sokoscope.solver.model.level import BOXES, PLAYERS, Level, cells
from sokoscope.solver.model.solution import final_position
from sokoscope.solver.search.inspect.debugging.breakpoint import Breakpoint
from sokoscope.solver.search.inspect.timeline import Timeline
from sokoscope.solver.search.inspect.watched import WatchedSearch
from sokoscope.solver.search.inspect.why_not import why_not
from sokoscope.solver.slices import finish
from sokoscope.solver.traces.recording import write_trace
from sokoscope.solver.traces.timeline import RecordedTimeline
from sokoscope.solver.traces.trace import read_trace


def timed(name: str, work: Callable[[], object]) -> None:
    began = time.process_time()
    work()
    print(f"  {name}: {time.process_time() - began:.2f} s")


def solved_position(level: Level) -> Breakpoint:
    solution = solve(level, algorithm="fast").solution
    assert solution
    end = final_position(solution)
    pieces = (*cells(end, PLAYERS), *cells(end, BOXES))
    return Breakpoint("position", tuple(row * level.width + column for row, column in pieces))


def measure(timeline: Callable[[], Timeline], position: Breakpoint) -> None:
    timed("to the end", timeline().run)
    never = Breakpoint("f", value=10**6)
    timed("to an f that never comes", lambda: finish(timeline().run_to(never)))
    search = timeline()
    timed("to a position that never comes", lambda: finish(search.run_to(position)))
    timed("why not", lambda: print_answer(search, position))
    print(f"  {search.step:,} expanded, {search.snapshot().counters.generated:,} generated")


def print_answer(search: Timeline, position: Breakpoint) -> None:
    sighting = finish(why_not(search, position)).sighting
    print(f"  {sighting.fate}, {len(sighting.pushes)} pushes before" if sighting else "  not found")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection", type=Path)
    parser.add_argument("--level", type=int, default=1)
    parser.add_argument("--expansions", type=int, default=1_000_000)
    parser.add_argument("--traced", type=int, default=100_000, help="expansions in the trace")
    arguments = parser.parse_args()
    level = load(arguments.collection)[arguments.level - 1]
    settings = Settings(algorithm="bfs", prune="dead-square", node_limit=arguments.expansions)
    position = solved_position(level)
    print("search")
    measure(lambda: WatchedSearch(level, settings), position)
    parts: list[str] = []
    write_trace(Search(level, replace(settings, node_limit=arguments.traced)), parts.append)
    trace = read_trace("".join(parts), level)
    print("trace")
    measure(lambda: RecordedTimeline(trace), position)


if __name__ == "__main__":
    main()
