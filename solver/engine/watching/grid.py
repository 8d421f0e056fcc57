"""A histogram of fixed size, whose bins double in width when a value falls outside it."""

from sokoscope.solver.engine.memory import Arena


class Grid:
    def __init__(self, rows: int, columns: int) -> None:
        self.arena = Arena()
        self.rows = rows
        self.columns = columns
        self.row_shift = self.column_shift = 0
        self.counts = self.arena.longs(rows * columns)

    def add(self, row: int, column: int, amount: int) -> None:
        while row >> self.row_shift >= self.rows:
            self._merge(1, 0)
        while column >> self.column_shift >= self.columns:
            self._merge(0, 1)
        index = (row >> self.row_shift) * self.columns + (column >> self.column_shift)
        self.counts[index] += amount

    def _merge(self, row_shift: int, column_shift: int) -> None:
        self.row_shift += row_shift
        self.column_shift += column_shift
        for row in range(self.rows):
            for column in range(self.columns):
                amount = self.counts[row * self.columns + column]
                self.counts[row * self.columns + column] = 0
                self.counts[(row >> row_shift) * self.columns + (column >> column_shift)] += amount

    def cells(self) -> list[tuple[int, int, int]]:
        """(row, column, count) for each bin in use, by the lowest values that it covers."""
        return [
            (row << self.row_shift, column << self.column_shift, count)
            for row in range(self.rows)
            for column in range(self.columns)
            if (count := self.counts[row * self.columns + column])
        ]
