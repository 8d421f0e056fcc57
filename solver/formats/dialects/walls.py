"""`W` for a wall, which the legend of SOK allows."""

import re

from sokoscope.solver.formats.budget import Budget
from sokoscope.solver.model.limits import MAX_SIDE

_AS_WALL = re.compile(r"W[-_ W#|@+$*.pPbB,\t\n]")
_ROWS = re.compile(
    rf"(?:\n[-_ 0-9(\[*B,\t]*+[W#](?:.*[W#*B])?[-_ |)\],\t]*+(?=\n)){{1,{2 * MAX_SIDE}}}"
)
_ROW_FROM_W = re.compile(r"[\n|][-_ 0-9(\[,\t]*+W")
_PLAYER = re.compile(r"[@+pP]")
_WORD = re.compile(r"[a-z]{3}(?<![bp]{3})")


def with_usual_walls(text: str, budget: Budget) -> str:
    """A `W` that only stands inside `#` walls is left: other alphabets use it for pieces."""

    def rewrite(found: re.Match[str]) -> str:
        budget.count_fragment()
        rows = found[0]
        if len(_ROW_FROM_W.findall(rows)) < 2:
            return rows
        return rows.replace("W", "#") if _PLAYER.search(rows) and not _WORD.search(rows) else rows

    return _ROWS.sub(rewrite, text) if _AS_WALL.search(text) else text
