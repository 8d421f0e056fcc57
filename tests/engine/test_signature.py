"""Links and lessons hold step numbers, so a textbook search must keep its steps for good.

signature.json has a digest of the steps that the first release takes on the ladder. A new
algorithm or setting adds a line to it. No line may change.
"""

import hashlib
import json
from pathlib import Path

import pytest

from sokoscope.solver import Search, Settings, load

PINNED = json.loads(Path(__file__).with_name("signature.json").read_text())
LADDER = Path(__file__).with_name("signature.sok")
"""The ladder as it was pinned: a link carries its level, so the bundled one is free to change."""
STEPS_ONE_BY_ONE = 40
STEPS_IN_ALL = 1500


def moment(snapshot):
    node, counters = snapshot.node, snapshot.counters
    return [
        [snapshot.step, snapshot.status, snapshot.threshold],
        [node.id, node.boxes, node.player, node.g, node.h],
        [[s.id, s.source, s.target, s.verdict, s.twin, s.rule] for s in snapshot.successors],
        [counters.generated, counters.new, counters.cheaper, counters.duplicate, counters.pruned],
    ]


def steps(level, settings):
    search = Search(level, settings)
    for stride in [0, *[1] * STEPS_ONE_BY_ONE, STEPS_IN_ALL - STEPS_ONE_BY_ONE]:
        search.run(stride)
        yield moment(search.snapshot())


def signature(way):
    """`way` is an algorithm and then settings, such as `astar cost=moves`."""
    algorithm, *pairs = way.split()
    chosen = dict(pair.split("=") for pair in pairs)
    numbers = {name: json.loads(value) for name, value in chosen.items() if value[0].isdigit()}
    settings = Settings(algorithm=algorithm, **chosen | numbers)
    taken = [list(steps(level, settings)) for level in load(LADDER)]
    return hashlib.sha256(json.dumps(taken).encode()).hexdigest()[:16]


@pytest.mark.parametrize("way", PINNED)
def test_a_textbook_search_takes_the_steps_it_was_released_with(way):
    assert signature(way) == PINNED[way]
