"""The lines of a trace, as text. Squares are a row and a column, from 1."""

from collections.abc import Iterable

from sokoscope.solver.formats.boards import one_line
from sokoscope.solver.model.level import Level

VERSION = 1


def header(level: Level, cost: str = "pushes") -> str:
    return f"trace {VERSION}\nlevel {one_line(level)}\n" + "cost moves\n" * (cost == "moves")


def position_line(
    kind: str,
    player: tuple[int, int],
    boxes: Iterable[tuple[int, int]],
    *,
    g: float | None = None,
    h: float | None = None,
    f: float | None = None,
    node: int | None = None,
    why: str | None = None,
) -> str:
    words = [kind, *[f"{row},{column}" for row, column in (player, *boxes)]]
    values = (("g", g), ("h", h), ("f", f), ("node", node))
    words += [f"{key}={value}" for key, value in values if value is not None]
    if why:  # a program's own words must not pass for a value or a line
        words.append("why=" + _one_line(why).replace("=", " = "))
    return " ".join(words) + "\n"


def restart_line(threshold: float | None = None) -> str:
    return "restart\n" if threshold is None else f"restart f={threshold}\n"


def dropped_line(node: int) -> str:
    return f"dropped node={node}\n"


def solution_line(moves: str) -> str:
    return f"solution {_one_line(moves)}\n"


def _one_line(text: str) -> str:
    return " ".join(text.split())
