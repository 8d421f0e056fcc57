"""Draws the two pictures of docs/strong.md from a real search. Run it in the project's folder."""

from pathlib import Path

from sokoscope.solver import Level, Search, Settings, load
from sokoscope.solver.render.svg import BOX, GOAL, GRID, INK, PAPER, level_svg
from sokoscope.solver.search.insight import Insight

_LEFT, _TOP, _SIDE = 92, 40, 62


def plan_picture(level: Level, steps: dict[int, Insight]) -> str:
    """The packing order, and the moves that lead up to the first packed box."""

    def place(square: int) -> tuple[float, float]:
        return square % level.width + 0.5, square // level.width + 0.5

    def badge(square: int, number: int, colour: str) -> str:
        x, y = place(square)
        disc = f'<circle cx="{x}" cy="{y}" r=".33" fill="{colour}"/>'
        return disc + _text(x, y + 0.14, number, 'fill="#fff" font-size=".4" font-weight="600"')

    marks = [badge(step.square, step.number, GOAL) for step in steps[min(steps)].plan]
    for number, now in steps.items():
        if now.space and now.space.improved:
            points = " ".join("{},{}".format(*place(square)) for square in now.route)
            style = f'fill="none" stroke="{INK}" stroke-width=".07" marker-end="url(#head)"'
            marks.insert(0, f'<polyline points="{points}" {style}/>')
            marks.append(badge(now.route[0], number, INK))
        if now.plan[0].done:
            break
    head = '<marker id="head" orient="auto" overflow="visible"><path d="M-3-2l4 2-4 2z"/></marker>'
    board, *closing = level_svg(level).rsplit("</g>", 2)
    return "</g>".join([board + head + "".join(marks), *closing])


def space_picture(steps: dict[int, Insight]) -> str:
    """Each cell with the steps whose nodes it holds, by the first two axes."""
    space = steps[max(steps)].space
    assert space
    columns, rows = (max(cell.features[axis] for cell in space.cells) for axis in (0, 1))
    width, height = _LEFT + (columns + 1) * _SIDE + 32, _TOP + rows * _SIDE + 58
    parts = [_text(width / 2, 24, "Feature space, and the nodes in each cell", 'font-weight="600"')]

    def square(to_go: int, regions: int, style: str) -> tuple[int, int]:
        x, y = _LEFT + (columns - to_go) * _SIDE, _TOP + (rows - regions) * _SIDE
        parts.append(f'<rect x="{x}" y="{y}" width="{_SIDE}" height="{_SIDE}" {style}/>')
        return x + _SIDE // 2, y + _SIDE // 2 + 5

    for to_go in range(columns + 1):
        for regions in range(1, rows + 1):
            x, y = square(to_go, regions, f'fill="#fff" stroke="{GRID}"')
            parts += [_text(x, height - 38, to_go)] if regions == 1 else []
            parts += [_text(_LEFT - 12, y, regions)] if to_go == 0 else []
    for index, cell in enumerate(space.cells):
        held = [str(n) for n, now in steps.items() if now.space and now.space.current == index]
        x, y = square(cell.features[0], cell.features[1], f'fill="{BOX[0]}66" stroke="{BOX[1]}"')
        parts.append(_text(x, y, " ".join(held if index else ["start", *held]), 'font-size="12"'))
    parts.append(_text(_LEFT + (columns + 1) * _SIDE / 2, height - 14, space.axes[0]))
    parts.append(_text(38, _TOP + rows * _SIDE / 2 + 5, space.axes[1]))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="0 0 {width} {height}" fill="{INK}" font-size="14" '
        'font-family="system-ui, sans-serif"><title>Feature space</title>'
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>{"".join(parts)}</svg>'
    )


def _text(x: float, y: float, words: object, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="middle" {style}>{words}</text>'


if __name__ == "__main__":
    jam = next(level for level in load("ladder") if level.title == "Traffic jam")
    search = Search(jam, Settings(algorithm="fess"))
    packing = {at.step: at.insight for at in search if at.insight and at.insight.method == "pack"}
    Path("docs/fess-plan.svg").write_text(plan_picture(jam, packing) + "\n", encoding="utf-8")
    Path("docs/fess-space.svg").write_text(space_picture(packing) + "\n", encoding="utf-8")
