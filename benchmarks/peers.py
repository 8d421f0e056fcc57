"""Sokoscope beside another solver: levels solved, time and pushes.

Levels run one at a time on one core, and every solution is replayed. Both solvers are timed from
the start of a level to its solution, so starting a process is left out and preprocessing is not.
"""

import argparse
import csv
import os
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path

from festival import run_festival
from solved_chart import solved_against_time

from sokoscope.server.commands.inputs import select_levels
from sokoscope.solver import Level, Settings, SokoscopeError, Solution, load, solve
from sokoscope.solver.model.solution import replay
from sokoscope.solver.text import safe
from sokoscope.solver.tools.optimizing import Optimizer

OURS = "Sokoscope"


@dataclass(frozen=True)
class Row:
    collection: str
    level: int
    solver: str
    seconds: float
    solved: bool = False
    optimal: bool = False
    pushes: int = 0
    moves: int = 0
    optimized_pushes: int | None = None
    optimized_moves: int | None = None


def turned(level: Level, degrees: int, mirror: bool) -> Level:
    rows = tuple(row.ljust(level.width)[:: -1 if mirror else 1] for row in level.rows)
    for _ in range(degrees // 90):
        rows = tuple(map("".join, zip(*rows[::-1], strict=True)))
    return Level(rows, level.title)


def judged(row: Row, level: Level, lurd: str | None, limit: float) -> Row:
    """A wrong solution ends the benchmark, and a late one does not count."""
    if lurd is None:
        return row
    solution = replay(level, lurd)
    if not solution.solved:
        raise SystemExit(f"{row.solver}'s solution to level {row.level} is wrong")
    if row.seconds > limit:
        return replace(row, optimal=False)
    return replace(row, solved=True, pushes=solution.pushes, moves=solution.moves)


def optimized(solution: Solution, seconds: float) -> Solution:
    optimizer = Optimizer(solution, Settings(time_limit=seconds))
    while not optimizer.run(seconds=1):
        pass
    return optimizer.result().solution or solution


def measure(name: str, number: int, level: Level, options: argparse.Namespace) -> list[Row]:
    limit = options.time_limit
    result = solve(level, algorithm=options.algorithm, time_limit=limit)
    ours = Row(name, number, OURS, round(result.seconds, 4), optimal=result.optimal)
    ours = judged(ours, level, result.solution.lurd if result.solution else None, limit)
    if ours.solved and result.solution and options.optimize:
        best = optimized(result.solution, options.optimize)
        ours = replace(ours, optimized_pushes=best.pushes, optimized_moves=best.moves)
    if not options.festival:
        return [ours]
    seconds, lurd = run_festival(options.festival, level, limit)
    return [ours, judged(Row(name, number, "Festival", round(seconds, 4)), level, lurd, limit)]


def by_solver(rows: list[Row]) -> dict[str, list[Row]]:
    return {row.solver: [one for one in rows if one.solver == row.solver] for row in rows}


def summarise(name: str, rows: list[Row]) -> None:
    common = {row.level for row in rows} - {row.level for row in rows if not row.solved}
    print(f"\n{name}: time and pushes are totals over the levels that all solved ({len(common)})")
    for solver, own in by_solver(rows).items():
        shared = [row for row in own if row.level in common]
        line = (
            f"{solver}: solved {sum(row.solved for row in own)} of {len(own)} "
            f"({sum(row.optimal for row in own)} proved minimal), "
            f"{sum(row.seconds for row in shared):.2f} s, "
            f"{sum(row.pushes for row in shared):,} pushes"
        )
        if after := sum(row.optimized_pushes or 0 for row in shared):
            line += f", {after:,} after optimizing"
        print(line)
        print("  unsolved:", ",".join(str(row.level) for row in own if not row.solved) or "none")


def save(rows: list[Row], options: argparse.Namespace) -> None:
    if options.csv:
        with options.csv.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, [field.name for field in fields(Row)])
            writer.writeheader()
            writer.writerows(map(asdict, rows))
    if options.svg:
        times = {
            solver: [row.seconds for row in own if row.solved]
            for solver, own in by_solver(rows).items()
        }
        total = sum(row.solver == OURS for row in rows)
        chart = solved_against_time(times, total, options.time_limit)
        options.svg.write_text(chart, encoding="utf-8")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("collections", nargs="+", type=Path)
    add("-i", "--algorithm", default="auto")
    add("--time-limit", type=float, default=10, metavar="SECONDS", help="for a level (10)")
    add("--optimize", type=float, default=3, metavar="SECONDS", help="for a level (3); 0 skips it")
    add("--festival", type=Path, metavar="PATH", help="a Festival program to run as well")
    add("--level", metavar="WHICH", help="such as 1-10,15, in each collection")
    add("--rotate", type=int, choices=(0, 90, 180, 270), default=0, help="clockwise")
    add("--mirror", action="store_true", help="left to right, before rotating")
    add("--core", type=int, metavar="N", help="keep to this core (Linux)")
    add("--csv", type=Path, metavar="FILE", help="write a row for each level and solver")
    add("--svg", type=Path, metavar="FILE", help="draw levels solved against time")
    options = parser.parse_args()
    if options.time_limit <= 0:
        parser.error("--time-limit must be above 0")
    if options.festival and not os.access(options.festival, os.X_OK):
        parser.error(f"{options.festival} is not a program")
    return options


def main() -> None:
    options = parse_options()
    if options.core is not None:
        os.sched_setaffinity(0, {options.core})
    rows: list[Row] = []
    for path in options.collections:
        first, name = len(rows), safe(path.stem)
        for number, level in select_levels(load(path), options.level).items():
            if level.error:
                print(f"{name} {number}: skipped, {safe(str(level.error))}")
                continue
            pair = measure(name, number, turned(level, options.rotate, options.mirror), options)
            told = (
                f"{r.solver} {r.pushes if r.solved else '-'} in {r.seconds:.2f} s" for r in pair
            )
            print(f"{name} {number}: {', '.join(told)}", flush=True)
            rows += pair
            save(rows, options)
        summarise(name, rows[first:])


if __name__ == "__main__":
    try:
        main()
    except (SokoscopeError, OSError) as error:
        raise SystemExit(f"Error: {safe(str(error))}") from None
