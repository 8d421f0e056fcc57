"""Whether boxes can each have a place of their own, when their choices are sets of bits."""

from sokoscope.solver.engine.memory import Arena


class BipartiteMatching:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        # The choices of the box that holds each place, by its bit modulo 67: no two bits clash.
        self.owner = self.arena.longs(67)
        self.taken = self.tried = 0

    def clear(self) -> None:
        self.taken = 0

    def add(self, choices: int) -> bool:
        """False if there is no room for one more box with these choices."""
        self.tried = 0
        return self._place(choices)

    def _place(self, choices: int) -> bool:
        """Take a free place, or one whose owner can move on: an augmenting path."""
        free = choices & ~self.taken
        if free:
            place = free & -free  # its lowest bit
            self.taken |= place
            self.owner[place % 67] = choices
            return True
        while untried := choices & ~self.tried:
            place = untried & -untried
            self.tried |= place
            if self._place(self.owner[place % 67]):
                self.owner[place % 67] = choices
                return True
        return False
