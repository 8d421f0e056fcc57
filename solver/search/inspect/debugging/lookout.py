"""Finds the nodes of a search that are nearest before a position, among its ancestors."""

from typing import NamedTuple

from sokoscope.solver.engine.codes import (
    CHEAPER,
    DUPLICATE,
    INFINITE,
    NEW,
    NONE,
    PRUNED,
    SOLVED,
    WAITING,
)
from sokoscope.solver.engine.recorded.census import Census
from sokoscope.solver.engine.textbook.loop import BestFirstLoop, Observer
from sokoscope.solver.search.inspect.debugging.ancestors import Ancestors


class RawSighting(NamedTuple):
    """In the engine's own numbering."""

    id: int
    step: int
    entry: int
    player: int
    scores: tuple[int, int, int]
    """Depth, g and packed h."""
    threshold: float
    verdict: int = NEW
    twin: int = NONE


class Lookout(Observer):
    """Watches a live search from its start, since that forgets what it prunes, and whole rounds.

    Of the nodes at the least `distance` so far, `kept` has those that have not been expanded in
    this round, and `fates` one for each other thing that has become of any.
    """

    def __init__(self, ancestors: Ancestors) -> None:
        self.ancestors = ancestors
        self.distance = INFINITE
        self.kept: dict[int, RawSighting] = {}
        self.fates: dict[str, RawSighting] = {}

    def started(self, search: BestFirstLoop) -> None:
        if self.kept:
            self.fates["left-out"] = self.kept.popitem()[1]
            self.kept.clear()
        player = search.position.player
        entry = self.ancestors.find(search.position.boxes, 0, player)
        if self._is_nearest(entry):
            self.kept[search.node_id] = RawSighting(
                search.node_id, search.expanded, entry, player, (0, 0, search.h), search.threshold
            )

    def expanded(self, search: BestFirstLoop) -> bool:
        if self.kept and search.node_id in self.kept:
            self.fates["expanded"] = self.kept.pop(search.node_id)
        for move in range(search.successor_count):
            node_id = search.next_id - search.successor_count + move
            if search.verdicts[move] == CHEAPER and search.twin_ids[move] in self.kept:
                self.fates["merged"] = self.kept.pop(search.twin_ids[move])._replace(twin=node_id)
            entry = self.ancestors.find_successor(search, move)
            if self._is_nearest(entry):
                self._note(search, move, node_id, entry)
            if not self.distance:
                return True
        return False

    def conclude(self, search: BestFirstLoop) -> dict[str, RawSighting]:
        """The `fates`, with those of the nodes that are still kept."""
        for node_id, sighting in self.kept.items():
            node = search.nodes.find(node_id)
            if search.status == SOLVED and node_id == search.node_id:
                self.fates["goal"] = sighting
            elif node != NONE and search.nodes.stage[node] == WAITING:
                return {"waiting": sighting}
            else:
                self.fates["left-out"] = sighting
        return self.fates

    def _is_nearest(self, entry: int) -> bool:
        """If it is nearer than all before it, they are forgotten."""
        if entry == NONE or self.ancestors.distance[entry] > self.distance:
            return False
        if self.ancestors.distance[entry] < self.distance:
            self.distance = self.ancestors.distance[entry]
            self.kept.clear()
            self.fates.clear()
        return True

    def _note(self, search: BestFirstLoop, move: int, node_id: int, entry: int) -> None:
        verdict = search.verdicts[move]
        h = INFINITE if verdict >= PRUNED else search.estimates[move]
        twin = search.twin_ids[move] if verdict == DUPLICATE else NONE
        player = search.moves.entered[move]
        scores = search.depth + 1, search.g + search.moves.cost[move], h
        sighting = RawSighting(
            node_id, search.expanded, entry, player, scores, search.threshold, verdict, twin
        )
        if verdict < DUPLICATE:
            self.kept[node_id] = sighting
        else:
            self.fates.setdefault("pruned" if verdict >= PRUNED else "merged", sighting)

    def scan(self, census: Census, step: int, first: int, end: int) -> list[tuple[int, int, int]]:
        """(distance, origin, entry) for some nodes of a trace, if they are the nearest so far."""
        entries, places, found = census.entries, census.places, []
        for node in range(first, end):
            origin = entries.origins[node]
            spot = entries.spot[origin]
            if spot >= 0 and entries.joins[origin] <= step:
                entry = self.ancestors.find(places.boxes, spot * places.width, places.player[spot])
                if self._is_nearest(entry):
                    found.append((self.distance, origin, entry))
        return found
