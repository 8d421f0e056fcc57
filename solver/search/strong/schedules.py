"""The four strong algorithms, as scripts that say which task has the next turn."""

from collections.abc import Callable, Iterator

from sokoscope.solver.engine.codes import SOLVED
from sokoscope.solver.search.strong import strategies
from sokoscope.solver.search.strong.bounds import Bounds
from sokoscope.solver.search.strong.tasks import MILLION, Task, Turns, by_turns

_MOST_MATCHED = 200
"""Boxes. Scoring a node's moves by matching costs the cube of their number."""


def fess(found: Bounds) -> Turns:
    kit = found.kit
    members = {"plan": strategies.follow_plan, "restarts": strategies.follow_other_plans}
    chosen = (strategy for name, strategy in members.items() if name not in kit.without)
    yield from _find_any(found, {strategy(kit): 1 for strategy in chosen})


def fast(found: Bounds) -> Turns:
    yield from found.prove(2 * MILLION)
    yield from _find_any(found, _portfolio(found, proof_share=0.3))


def optimal(found: Bounds) -> Turns:
    """A short solution from elsewhere ends the proof as soon as the bound reaches it."""
    yield from found.prove(20 * MILLION)
    if not found.is_settled:
        yield from _find_any(found, _portfolio(found, proof_share=50))
        yield from found.shorten(150 * MILLION)
    yield from found.prove()


def auto(found: Bounds) -> Turns:
    yield from found.prove(20 * MILLION)
    yield from _find_any(found, _portfolio(found, proof_share=1))
    yield from found.shorten(100 * MILLION)
    yield from found.prove(found.proof.work + 200 * MILLION)


SCHEDULES: dict[str, Callable[[Bounds], Turns]] = {
    script.__name__: script for script in (fess, fast, optimal, auto)
}


def _portfolio(found: Bounds, proof_share: float) -> dict[Iterator[Task], float]:
    kit = found.kit
    members = {
        "plan": (strategies.follow_plan, 3.0),
        "restarts": (strategies.follow_other_plans, 3.0),
    }
    if kit.board.goal_count <= _MOST_MATCHED:
        members["halfway"] = (strategies.meet_halfway, 3.0)
        members["backward-greedy"] = (strategies.pull_greedily, 0.7)
    shares: dict[Iterator[Task], float] = {
        strategy(kit): share
        for name, (strategy, share) in members.items()
        if name not in kit.without
    }
    return shares | {found.prove(): proof_share}


def _find_any(found: Bounds, shares: dict[Iterator[Task], float]) -> Turns:
    if found.is_settled:
        return
    for task in by_turns(shares, found.kit.board.deadline):
        yield task
        if found.best or (task.member.status == SOLVED and task.method != "plan"):
            break
    found.collect()
    if found.best is None:
        # The macro searches ran dry, but they go by hashes, so that is no proof.
        yield from found.prove()
