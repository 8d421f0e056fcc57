"""Successors a second of CPU time from `Problem`, on each four-box level of the ladder."""

from collections.abc import Callable
from time import process_time

from sokoscope.solver import Position, Problem, load

TARGET = 100_000
POSITIONS = 20_000


def breadth_first(problem: Problem) -> tuple[list[Position], int]:
    """A search as a student writes it. It gives the positions it kept, and the successors."""
    found, seen, made = [problem.start], {problem.start.key}, 0
    for position in found:
        for _, after in problem.successors(position):
            made += 1
            if after.key not in seen:
                seen.add(after.key)
                found.append(after)
        if len(found) >= POSITIONS:
            break
    return found, made


def rate(count_successors: Callable[[], int]) -> str:
    began = process_time()
    a_second = count_successors() / (process_time() - began)
    return f"{a_second:9,.0f} ({a_second / TARGET:.1f} x the target)"


def report(problem: Problem) -> None:
    positions, _ = breadth_first(problem)
    alone = rate(lambda: sum(len(problem.successors(position)) for position in positions))
    in_search = rate(lambda: breadth_first(problem)[1])
    print(f"{problem.level.title:14} alone {alone}; in a search by key {in_search}")


if __name__ == "__main__":
    for level in load("ladder"):
        if level.boxes == 4:
            report(Problem(level))
