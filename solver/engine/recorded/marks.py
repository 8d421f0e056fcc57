"""What the linker remembers of each spot and each state. Entries of earlier rounds are stale."""

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.memory import Arena


class Sightings:
    """For each place, the entries that expanded it first and last, and the node that has it now."""

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.capacity = 0
        self.earliest = self.arena.ints(0)
        self.latest = self.arena.ints(0)
        self.holder = self.arena.ints(0)

    def reserve(self, places: int) -> None:
        if places > self.capacity:
            self.earliest = self.arena.resize_ints(self.earliest, places)
            self.latest = self.arena.resize_ints(self.latest, places)
            self.holder = self.arena.resize_ints(self.holder, places)
            for place in range(self.capacity, places):
                self.earliest[place] = self.latest[place] = self.holder[place] = NONE
            self.capacity = places

    def expand(self, place: int, entry: int, round_start: int) -> None:
        if self.earliest[place] < round_start:
            self.earliest[place] = entry
        self.latest[place] = entry


class WaitingLines:
    """For each spot, the origins of its nodes in the frontier, linked in order of age."""

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.spots = self.entries = 0
        self.oldest = self.arena.ints(0)
        self.newest = self.arena.ints(0)
        self.older = self.arena.ints(0)
        self.newer = self.arena.ints(0)

    def reserve(self, spots: int, entries: int) -> None:
        if spots > self.spots:
            self.oldest = self.arena.resize_ints(self.oldest, spots)
            self.newest = self.arena.resize_ints(self.newest, spots)
            for spot in range(self.spots, spots):
                self.oldest[spot] = self.newest[spot] = NONE
            self.spots = spots
        if entries > self.entries:
            self.older = self.arena.resize_ints(self.older, entries)
            self.newer = self.arena.resize_ints(self.newer, entries)
            self.entries = entries

    def add(self, spot: int, entry: int) -> None:
        self._join(spot, self.newest[spot], entry)
        self._join(spot, entry, NONE)

    def remove(self, spot: int, entry: int) -> None:
        self._join(spot, self.older[entry], self.newer[entry])

    def _join(self, spot: int, older: int, newer: int) -> None:
        if older == NONE:
            self.oldest[spot] = newer
        else:
            self.newer[older] = newer
        if newer == NONE:
            self.newest[spot] = older
        else:
            self.older[newer] = older
