"""How well the difficulty estimate follows the order of a collection, by Spearman's rho.

Authors tend to put easier levels first, so order is a weak stand-in for difficulty.
"""

import argparse
import statistics
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence

from sokoscope.solver import load
from sokoscope.solver.analysis.report import analyze
from sokoscope.solver.settings import Settings
from sokoscope.solver.slices import finish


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
    measures: defaultdict[str, list[float]] = defaultdict(list)
    labels: Counter[str] = Counter()
    for level in levels:
        if level.error:
            continue
        found = finish(analyze(level, Settings(node_limit=arguments.node_limit)))
        if found.difficulty and not found.difficulty.rough:
            labels[found.difficulty.label] += 1
            measures["Difficulty score"].append(found.difficulty.score)
            for part in found.difficulty.parts:
                measures[f"  {part.label}"].append(part.value)
            measures["Fewest pushes"].append(found.pushes or 0)
            measures["States, up to the limit"].append(sum(found.states_per_depth))
    print(f"Rated {labels.total()} of {len(levels)} levels: {dict(labels)}")
    for name, values in measures.items():
        print(f"{name:32}{statistics.correlation(range(len(values)), ranks(values)):5.2f}")


if __name__ == "__main__":
    main()
