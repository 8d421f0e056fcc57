"""Finds the expansion that a position came from, by undoing each move that could have led to it."""

from sokoscope.solver.engine.codes import BOX, FREE, NONE
from sokoscope.solver.engine.hash_tables import NodeTable
from sokoscope.solver.engine.recorded.entries import Entries
from sokoscope.solver.engine.recorded.marks import Sightings
from sokoscope.solver.engine.recorded.places import Places


class Parents:
    """No line says that a search goes by single steps. It is taken to, once a position is a
    plain step from an expanded one, provided that no push so far has needed a walk.
    """

    def __init__(self, places: Places, entries: Entries) -> None:
        self.places = places
        self.entries = entries
        self.spots = Sightings(places.board.arena)
        self.states = Sightings(places.board.arena)
        self.keys = self.places.board.arena.longs(4 * self.places.width)
        self.round_start = 0
        self.walks = self.leaps = self.wants_latest = False
        self.best = NONE

    def find(self, spot: int, latest: bool) -> int:
        """The earliest or latest such entry of this round for the position here, or NONE.

        `places` is left holding the move.
        """
        places, entries = self.places, self.entries
        self.best, self.wants_latest = NONE, latest
        current = entries.expansions[entries.steps]
        if latest and not self.walks and current > self.round_start:
            self._try(current, False)
        if self.best == NONE and (self.walks or not self.leaps):
            self._undo_steps()
        if self.best == NONE:
            self._undo_pushes()
        if self.best != NONE:
            if places.state[entries.spot[self.best]] == places.state[spot]:
                self.walks = True
            elif not places.one_step:
                self.leaps = True
        return self.best

    def _undo_steps(self) -> None:
        here, board = self.places.here, self.places.board
        for direction in range(4):
            before = here.player - board.step[direction]
            ahead = here.player + board.step[direction]
            if here.cells[before] == FREE:
                key = here.zobrist_key(before)
                self._try_all(self.places.by_spot, key, self.spots, True)
                if here.cells[ahead] == BOX:
                    key ^= board.box_keys[ahead] ^ board.box_keys[here.player]
                    self._try_all(self.places.by_spot, key, self.spots, True)

    def _undo_pushes(self) -> None:
        """In two passes, so that the slots are fetched side by side."""
        places, here, board = self.places, self.places.here, self.places.board
        count = 0
        for number in range(places.width):
            box = here.boxes[number]
            for direction in range(4):
                source = box - board.step[direction]
                if places.reaches(source) and here.cells[source - board.step[direction]] == FREE:
                    self.keys[count] = here.key ^ board.box_keys[box] ^ board.box_keys[source]
                    places.by_boxes.prefetch(self.keys[count])
                    count += 1
        for index in range(count):
            self._try_all(places.by_boxes, self.keys[index], self.states, False)

    def _try_all(self, table: NodeTable, key: int, seen: Sightings, one_step: bool) -> None:
        place = table.first(key)
        while place != NONE:
            entry = seen.latest[place] if self.wants_latest else seen.earliest[place]
            better = self.best == NONE or (entry > self.best) == self.wants_latest
            if entry > self.round_start and better:
                self._try(entry, one_step)
            place = table.next()

    def _try(self, entry: int, one_step: bool) -> None:
        spot = self.entries.spot[entry]
        if spot < 0:
            return
        if self.places.steps_here(spot) if one_step else self.places.leads_here(spot):
            self.best = entry
