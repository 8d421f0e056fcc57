"""The moves that nodes will try next. A node has hundreds, so only its best few are kept."""

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.fess.moves import MacroMoves

BATCH = 12
MOST_ADVISORS = 12


class Shortlist:
    """One pool of entries; each node owns a run of them, advised moves first."""

    def __init__(self, moves: MacroMoves) -> None:
        self.moves = moves
        self.arena = self.moves.board.arena
        self.count = self.capacity = 0
        self.chosen = self.arena.ints(BATCH + 1)
        self.box = self.arena.shorts(0)
        self.target = self.arena.shorts(0)
        self.player = self.arena.shorts(0)
        self.move = self.arena.shorts(0)  # its place among all the node's moves
        self.advisor = self.arena.flags(0)  # counted from 1; 0 is none
        self.score = self.arena.longs(0)

    def reserve(self) -> None:
        """Make room for one node's entries."""
        if self.count + BATCH + MOST_ADVISORS > self.capacity:
            capacity = self.capacity + self.capacity // 4 + 1024
            self.box = self.arena.resize_shorts(self.box, capacity)
            self.target = self.arena.resize_shorts(self.target, capacity)
            self.player = self.arena.resize_shorts(self.player, capacity)
            self.move = self.arena.resize_shorts(self.move, capacity)
            self.advisor = self.arena.resize_flags(self.advisor, capacity)
            self.score = self.arena.resize_longs(self.score, capacity)
            self.capacity = capacity

    def add_advised(self, first: int, move: int, advisor: int) -> None:
        """Add to the run that starts at `first`, in order of score."""
        for entry in range(first, self.count):
            if self.move[entry] == move:
                return
        entry = self.count
        self.count += 1
        while entry > first and self.score[entry - 1] > self.moves.score[move]:
            self._write(entry, self.move[entry - 1], self.advisor[entry - 1])
            entry -= 1
        self._write(entry, move, advisor)

    def add_batch(self, after: int) -> bool:
        """Add the best moves that come after move `after`, or NONE. True if more remain."""
        score, chosen = self.moves.score, self.chosen
        floor = score[after] if after != NONE else 0
        size = eligible = 0
        for move in range(self.moves.count):
            if score[move] < floor or (score[move] == floor and move <= after):
                continue
            eligible += 1
            place = size
            while place and score[chosen[place - 1]] > score[move]:
                chosen[place] = chosen[place - 1]
                place -= 1
            chosen[place] = move
            size = min(size + 1, BATCH)
        for place in range(size):
            self._write(self.count, chosen[place], 0)
            self.count += 1
        return eligible > size

    def _write(self, entry: int, move: int, advisor: int) -> None:
        moves = self.moves
        self.box[entry] = moves.box[move]
        self.target[entry] = moves.target[move]
        self.player[entry] = moves.player(move)
        self.move[entry] = move
        self.advisor[entry] = advisor
        self.score[entry] = moves.score[move]
