"""Copies what a paused loop holds into Python objects, with the engine's own numbering."""

from sokoscope.solver.engine.codes import CHEAPER, DUPLICATE, NONE, PRUNED
from sokoscope.solver.engine.textbook.loop import BestFirstLoop

RawSuccessor = tuple[int, int, int, bool, int, int, int | None, int | None, list[int]]
"""Source, target, direction, pushed, verdict, g, h, the twin's id, culprits."""


def verdict_counts(search: BestFirstLoop) -> list[int]:
    return [search.tally[verdict] for verdict in range(PRUNED + len(search.evaluator.rules))]


def successors(search: BestFirstLoop) -> list[RawSuccessor]:
    """The successors of the latest expansion."""
    moves = search.moves
    found = []
    for move in range(search.successor_count):
        verdict, direction = search.verdicts[move], moves.direction[move]
        moves.play(move)
        culprits = search.evaluator.culprits(verdict) if verdict >= PRUNED else []
        search.position.undo()
        offset = search.board.step[direction]
        pushed = moves.box[move] != NONE
        source = moves.entered[move] if pushed else moves.entered[move] - offset
        g = search.g + moves.cost[move]
        h = None if verdict >= PRUNED else search.estimates[move]
        twin = search.twin_ids[move] if verdict in (CHEAPER, DUPLICATE) else None
        found.append((source, source + offset, direction, pushed, verdict, g, h, twin, culprits))
    return found
