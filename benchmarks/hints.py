"""How long the first hint takes on each level of a collection, as the page's job gives it."""

import argparse
import json
import statistics
from time import perf_counter

from sokoscope.server.jobs.advice import hint
from sokoscope.solver import load
from sokoscope.solver.slices import finish

TARGET_MILLISECONDS = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection")
    levels = [level for level in load(parser.parse_args().collection) if not level.error]
    times, found = [], 0
    for level in levels:
        began = perf_counter()
        found += finish(hint(json.dumps({"level": str(level)}).encode()))["status"] == "solved"
        times.append(1000 * (perf_counter() - began))
    median = statistics.median(times)
    quick = sum(time < TARGET_MILLISECONDS for time in times)
    print(f"A hint for {found} of {len(levels)} levels; {quick} within {TARGET_MILLISECONDS} ms")
    print(f"Median {median:.1f} ms, {median / TARGET_MILLISECONDS:.1%} of the target")
    print(f"Slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
