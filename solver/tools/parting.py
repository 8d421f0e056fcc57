"""A search's steps in a form that can be held against another's, whatever its ids and rules.

Two searches agree at a step if they take the same position, and keep the same successors. As in a
link, the end of a search is one more step.
"""

from time import perf_counter

from msgspec import Struct

from sokoscope.solver.search.inspect.timeline import Timeline
from sokoscope.solver.search.snapshot import Snapshot, Successor
from sokoscope.solver.slices import YIELD_SECONDS, Slices
from sokoscope.solver.traces.timeline import RecordedTimeline

_SOLVED, _UNSOLVED = -1, -2
_UNREPEATABLE_ENDS = ("time_limit", "memory_limit", "out_of_memory", "plugin_timeout")
_DIGESTS = 1 << 52  # which JavaScript holds exactly


class Trail(Struct, frozen=True):
    """Digests, a column each, from step 1 on."""

    by_region: list[int]
    """Of the node that is taken: its boxes, and the player's region."""
    by_square: list[int] | None
    """Likewise with the player's square, if that is part of a state."""
    kept: list[int] | None
    """Of what joins the frontier and is dropped from it, if the search tells."""
    walks: bool
    """Whether each step of the player makes a node."""
    ended: bool
    """Whether the last entry is the end of the search."""


class RivalPlace(Struct, frozen=True):
    boxes: list[int]
    players: list[int]
    """The squares on any of which the player may stand."""


class Waiter(Struct, frozen=True):
    id: int
    since: int
    """The step that generated it."""
    depth: int
    h: float | None
    f: float | None


class Stance(Struct, frozen=True):
    snapshot: Snapshot
    ending: str
    """The code of its result, if it has ended."""
    restarts: bool
    """Whether the step goes back to the start."""
    since: int | None
    """The step that generated its node, if that was listed as a successor."""
    rival: Waiter | None
    """A node at the place asked about that this step could have taken, or that a bound held."""


def trail_of(search: Timeline, last_step: int, stop_at: float) -> Slices[Trail]:
    """From step 0. It is cut short where a clock, or a trace that still grows, leaves it open."""
    offer, walks = search.offer(), _walks(search)
    by_region: list[int] = []
    by_square: list[int] = []
    kept: list[int] = []
    births: dict[int, tuple[int, int, int]] = {}  # unlike its id, the same in both searches
    ended = False
    while len(kept) < last_step and not ended and perf_counter() < stop_at:
        now = yield from _next_step(search)
        result = search.result()
        if _is_open(search) or (result and result.code in _UNREPEATABLE_ENDS):
            break
        if ended := result is not None:
            for column in (by_region, by_square, kept):
                column.append(_SOLVED if now.status == "solved" else _UNSOLVED)
            break
        joining = _joining(now)
        if offer.drops:
            births.update((s.id, (now.step, s.source, s.target)) for s in joining)
        displaced = [births.pop(node) for node in now.dropped if node in births]
        by_region.append(_digest(*now.node.boxes, min(now.reachable, default=now.node.player)))
        by_square.append(_digest(*now.node.boxes, now.node.player))
        kept.append(_digest(*sorted((s.source, s.target) for s in joining), *sorted(displaced)))
    exact = walks or (offer.frontier is not None and search.settings.state == "exact")
    lists = "successors" in offer.panels and not offer.inferred
    return Trail(by_region, by_square if exact else None, kept if lists else None, walks, ended)


def stance_at(search: Timeline, step: int, place: RivalPlace | None) -> Slices[Stance]:
    """From step 0. The frontier is followed here, since listing a large one cannot be sliced."""
    rivals: dict[int, Waiter] = {}
    births: dict[int, int] = {}
    start = search.snapshot().node
    while True:
        now = yield from _next_step(search)
        if restarts := now.step > 1 and (now.node.depth, now.node.boxes) == (0, start.boxes):
            rivals.clear()
        rivals.pop(now.node.id, None)
        since = births.pop(now.node.id, None)
        if now.step >= step or now.status != "searching" or _is_open(search):
            ending = result.code if (result := search.result()) else ""
            return Stance(now, ending, restarts, since, next(iter(rivals.values()), None))
        for node in (*now.dropped, *(s.twin for s in now.successors if s.verdict == "cheaper")):
            if node is not None:
                rivals.pop(node, None)
        for child in _joining(now):
            births[child.id] = now.step
            if place and _leads_to(now, child, place):
                rivals[child.id] = Waiter(child.id, now.step, now.node.depth + 1, child.h, child.f)


def _next_step(search: Timeline) -> Slices[Snapshot]:
    step = search.step + 1
    while (search.step < step or search.midway) and search.status == "searching":
        yield
        search.run(step - search.step, seconds=YIELD_SECONDS)
        if _is_open(search):
            break
    return search.snapshot()


def _is_open(search: Timeline) -> bool:
    """Whether a program may yet print more of this step."""
    return isinstance(search, RecordedTimeline) and search.waiting


def _walks(search: Timeline) -> bool:
    if isinstance(search, RecordedTimeline):
        return search.trace.walks
    return search.offer().frontier is not None and search.settings.state == "steps"


def _joining(now: Snapshot) -> list[Successor]:
    kept = (s for s in now.successors if s.verdict in ("new", "cheaper"))
    return [successor for successor in kept if successor.id not in now.dropped]


def _leads_to(now: Snapshot, child: Successor, place: RivalPlace) -> bool:
    moved = {child.source, child.target} if child.pushed else set()
    player = child.source if child.pushed else child.target
    return set(now.node.boxes) ^ moved == set(place.boxes) and player in place.players


def _digest(*numbers: int | tuple[int, ...]) -> int:
    """Python hashes numbers alike in every process."""
    return hash(numbers) % _DIGESTS
