"""Telling whether two levels are the same puzzle."""

from sokoscope.solver.model.level import Level, inside

_WITHOUT_PLAYER = str.maketrans("@+", " .")


def fingerprint(level: Level) -> tuple[str, ...]:
    """Equal for levels that differ only by turning, mirroring, shifting or the player's square."""
    rows, columns = zip(*inside(level), strict=True)
    board = tuple(
        row[min(columns) : max(columns) + 1].translate(_WITHOUT_PLAYER)
        for row in level.rows[min(rows) : max(rows) + 1]
    )
    views = []
    for _ in range(4):
        board = tuple(map("".join, zip(*board[::-1], strict=True)))
        views += [board, board[::-1]]
    return min(views)
