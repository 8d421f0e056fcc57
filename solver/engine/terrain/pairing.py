"""Whether boxes can each have a place of their own, when their choices are sets of bits."""

from sokoscope.solver.engine.memory import Arena


class Pairing:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        # The choices of the box that holds each place. Powers of two differ modulo 67.
        self.owner = self.arena.longs(67)
        self.taken = self.tried = 0

    def clear(self) -> None:
        self.taken = 0

    def add(self, choices: int) -> bool:
        """False if there is no room for one more box with these choices."""
        self.tried = 0
        return self._place(choices)

    def _place(self, choices: int) -> bool:
        free = choices & ~self.taken
        if free:
            self.taken |= free & -free
            self.owner[(free & -free) % 67] = choices
            return True
        while untried := choices & ~self.tried:
            place = untried & -untried
            self.tried |= place
            if self._place(self.owner[place % 67]):
                self.owner[place % 67] = choices
                return True
        return False
