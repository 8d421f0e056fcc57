"""How well the difficulty estimate follows the order of a collection, by Spearman's rho.

Authors tend to put easier levels first, so order is a weak stand-in for difficulty.
"""

import argparse
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from statistics import correlation

from sokoscope.solver import load
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.slices import finish
from sokoscope.solver.tools.analysis.report import analyze


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection")
    parser.add_argument("--node-limit", type=int, default=100_000, help="for each count")
    arguments = parser.parse_args()
    levels = load(arguments.collection)
    rated: dict[int, dict[str, float]] = {}
    labels: Counter[str] = Counter()
    for number, level in enumerate(levels, 1):
        if level.error:
            continue
        found = finish(analyze(level, Settings(node_limit=arguments.node_limit)))
        if found.difficulty and not found.difficulty.rough:
            labels[found.difficulty.label] += 1
            rated[number] = {
                "Difficulty score": found.difficulty.score,
                **{f"  {part.label}": part.value for part in found.difficulty.parts},
                "Fewest pushes": found.pushes or 0,
                "States, up to the limit": sum(found.states_per_depth),
            }
    print(f"Rated {labels.total()} of {len(levels)} levels: {dict(labels)}")
    # A change to the score can be chosen on one half and judged on the other.
    groups = [[*rated], [n for n in rated if n % 2], [n for n in rated if not n % 2]]
    print(f"{'':28}   all   odd  even")
    for name in next(iter(rated.values()), {}):
        rhos = (correlation(ranks(ns), ranks([rated[n][name] for n in ns])) for ns in groups)
        print(f"{name:28}" + "".join(f"{rho:6.2f}" for rho in rhos))


if __name__ == "__main__":
    main()
