"""The four strong algorithms, as scripts that say which task has the next turn."""

from collections.abc import Callable, Iterator

from sokoscope.solver.engine.codes import SOLVED
from sokoscope.solver.search.strong import strategies
from sokoscope.solver.search.strong.bounds import Bounds
from sokoscope.solver.search.strong.tables import SharedTables
from sokoscope.solver.search.strong.tasks import MILLION, Task, Turns, by_turns

_Members = dict[str, tuple[Callable[[SharedTables], Turns], float]]
"""Strategies with their shares of the work, by the technique's name."""

_PLAN_FOLLOWERS: _Members = {
    "plan": (strategies.follow_plan, 3),
    "restarts": (strategies.follow_other_plans, 3),
}
_MATCHERS: _Members = {
    "halfway": (strategies.meet_halfway, 3),
    "backward-greedy": (strategies.pull_greedily, 0.7),
}
_MOST_MATCHED = 200
"""Boxes. Scoring a node's moves by matching costs the cube of their number."""


def fess(bounds: Bounds) -> Turns:
    yield from _find_any(bounds, _shares(bounds.tables, _PLAN_FOLLOWERS))


def fast(bounds: Bounds) -> Turns:
    yield from bounds.prove(2 * MILLION)
    yield from _find_any(bounds, _portfolio(bounds, proof_share=0.3))


def optimal(bounds: Bounds) -> Turns:
    """A short solution from elsewhere ends the proof as soon as the bound reaches it."""
    yield from bounds.prove(20 * MILLION)
    if not bounds.is_settled:
        yield from _find_any(bounds, _portfolio(bounds, proof_share=50))
        yield from bounds.shorten(150 * MILLION)
    yield from bounds.prove()


def auto(bounds: Bounds) -> Turns:
    yield from bounds.prove(20 * MILLION)
    yield from _find_any(bounds, _portfolio(bounds, proof_share=1))
    yield from bounds.shorten(100 * MILLION)
    yield from bounds.prove(bounds.proof.work + 200 * MILLION)


SCHEDULES: dict[str, Callable[[Bounds], Turns]] = {
    script.__name__: script for script in (fess, fast, optimal, auto)
}


def _portfolio(bounds: Bounds, proof_share: float) -> dict[Iterator[Task], float]:
    is_small = bounds.tables.board.goal_count <= _MOST_MATCHED
    members = _PLAN_FOLLOWERS | _MATCHERS if is_small else _PLAN_FOLLOWERS
    return _shares(bounds.tables, members) | {bounds.prove(): proof_share}


def _shares(tables: SharedTables, members: _Members) -> dict[Iterator[Task], float]:
    return {
        strategy(tables): share
        for name, (strategy, share) in members.items()
        if name not in tables.without
    }


def _find_any(bounds: Bounds, shares: dict[Iterator[Task], float]) -> Turns:
    if bounds.is_settled:
        return
    for task in by_turns(shares, bounds.tables.board.deadline):
        yield task
        if bounds.best or (task.member.status == SOLVED and task.method != "plan"):
            break
    bounds.collect()
    if bounds.best is None:
        # The macro searches ran dry, but they go by Zobrist keys, so that is no proof.
        yield from bounds.prove()
