"""A histogram of fixed size, whose bins double in width when the values' range outgrows it."""

from sokoscope.solver.engine.memory import Arena


class Axis:
    """Its bins, a power of two of them, form a ring, so the range can start at any value."""

    def __init__(self, bins: int) -> None:
        self.bins = bins
        self.shift = 0
        self.lowest, self.highest = 1, 0  # an empty range

    def covers(self, value: int) -> bool:
        return self.lowest <= value <= self.highest

    def extend(self, value: int) -> None:
        """Take in the whole bin of the value."""
        if self.lowest > self.highest:
            self.lowest = self.highest = value
        self.lowest = min(self.lowest, value)
        self.highest = max(self.highest, value)
        while (self.highest >> self.shift) - (self.lowest >> self.shift) >= self.bins:
            self.shift += 1
        self.lowest = self.lowest >> self.shift << self.shift
        self.highest = (((self.highest >> self.shift) + 1) << self.shift) - 1

    def place(self, value: int) -> int:
        return (value >> self.shift) & (self.bins - 1)

    def starts(self) -> list[int]:
        """The lowest value of each bin in the range."""
        return list(range(self.lowest, self.highest + 1, 1 << self.shift))


class Histogram:
    def __init__(self, rows: int, columns: int) -> None:
        self.arena = Arena()
        self.rows = Axis(rows)
        self.columns = Axis(columns)
        self.counts = self.arena.longs(rows * columns)

    @property
    def row_shift(self) -> int:
        return self.rows.shift

    @property
    def column_shift(self) -> int:
        return self.columns.shift

    def add(self, row: int, column: int, amount: int) -> None:
        if not (self.rows.covers(row) and self.columns.covers(column)):
            self._grow(row, column)
        self.counts[self._index(row, column)] += amount

    def _index(self, row: int, column: int) -> int:
        return self.rows.place(row) * self.columns.bins + self.columns.place(column)

    def _grow(self, row: int, column: int) -> None:
        held = self.cells()
        for at_row, at_column, _ in held:
            self.counts[self._index(at_row, at_column)] = 0
        self.rows.extend(row)
        self.columns.extend(column)
        for at_row, at_column, count in held:
            self.counts[self._index(at_row, at_column)] += count

    def cells(self) -> list[tuple[int, int, int]]:
        """(row, column, count) for each bin in use, by the lowest values that it covers."""
        columns = self.columns.starts()
        return [
            (row, column, count)
            for row in self.rows.starts()
            for column in columns
            if (count := self.counts[self._index(row, column)])
        ]
