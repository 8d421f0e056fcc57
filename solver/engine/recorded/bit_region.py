"""The player's region, found a row at a time.

Every line of a trace needs a region, with no parent at hand to work it out from. A flood square
by square would then be nearly all of the reading.
"""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import SET_BITS, Array


class BitRegion:
    """Each row of the board is `across` words, and each square is one bit of a word."""

    def __init__(self, board: Board) -> None:
        self.board = board
        arena = self.board.arena
        self.across = (board.stride - 1) // SET_BITS + 1
        self.words = self.across * (board.size // board.stride)
        self.word_of = arena.ints(board.size)
        self.bit_of = arena.longs(board.size)
        self.floor = arena.longs(self.words)
        self.free = arena.longs(self.words)
        self.region = arena.longs(self.words)
        self.stack = arena.ints(self.words)  # the words that have grown and not yet spread
        self.stacked = arena.flags(self.words)
        self.top = 0
        for square in range(board.size):
            row, column = square // board.stride, square % board.stride
            self.word_of[square] = row * self.across + column // SET_BITS
            self.bit_of[square] = self.board.bit[column % SET_BITS]
            if self.board.floor[square]:
                self.floor[self.word_of[square]] |= self.bit_of[square]

    def flood(self, boxes: Array, offset: int, count: int, player: int) -> None:
        for word in range(self.words):
            self.free[word] = self.floor[word]
            self.region[word] = 0
        for index in range(offset, offset + count):
            self.free[self.word_of[boxes[index]]] ^= self.bit_of[boxes[index]]
        last_bit = self.board.bit[SET_BITS - 1]
        self._grow(self.word_of[player], self.bit_of[player])
        while self.top:
            self.top -= 1
            word = self.stack[self.top]
            self.stacked[word] = False
            bits = self.region[word]
            self._grow(word - self.across, bits)
            self._grow(word + self.across, bits)
            if bits & 1:
                self._grow(word - 1, last_bit)
            if bits & last_bit:
                self._grow(word + 1, 1)

    def has(self, square: int) -> bool:
        return self.region[self.word_of[square]] & self.bit_of[square] != 0

    def first(self) -> int:
        """In reading order."""
        word = 0
        while not self.region[word]:
            word += 1
        square = word // self.across * self.board.stride + word % self.across * SET_BITS
        while not self.has(square):
            square += 1
        return square

    def _grow(self, word: int, seeds: int) -> None:
        """Take in every run of free squares that has one of the seeds."""
        free = self.free[word]
        seeds &= free & ~self.region[word]
        if not seeds:
            return
        seeds |= ((free + seeds) ^ free) & free  # the carry goes to the top of each run
        shift = 1
        while shift < SET_BITS:  # and these to the bottom, by twice as far each time
            seeds |= (seeds >> shift) & free
            free &= free >> shift
            shift *= 2
        self.region[word] |= seeds
        if not self.stacked[word]:
            self.stacked[word] = True
            self.stack[self.top] = word
            self.top += 1
