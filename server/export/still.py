"""One moment of a search, or of a race, as an SVG picture in the shape of a slide."""

import textwrap
from collections.abc import Collection, Sequence
from html import escape

from sokoscope.server.export.framing import Framing
from sokoscope.server.export.sketches import (
    FATES,
    FRONTIER,
    MUTED,
    TREE_NODES,
    Area,
    BoardSketch,
    badge,
    dead_shapes,
    fate_of,
    growth_sketch,
    region_shapes,
    route_shapes,
    tree_mark,
    tree_sketch,
    words,
)
from sokoscope.solver.render.svg import BOX, ERROR, INK
from sokoscope.solver.search.inspect.timeline import Timeline
from sokoscope.solver.search.snapshot import Node, Successor
from sokoscope.solver.text import counted, node_name, safe

STILL_TABS = ("frontier", "successors", "tree")
_WIDTH, _HEIGHT, _MARGIN = 960, 540, 24
_BOARD = Area(_MARGIN, 88, 500, 400)
_PANEL = Area(548, 190, 388, 298)
_CARDS = 6
_BOLD, _QUIET = 'font-weight="700"', f'fill="{MUTED}"'
_SWATCHES = {
    "region": ("Reachable", region_shapes({(0, 0)})),
    "dead": ("Dead square", dead_shapes([(0, 0)]) * 3),
    "estimate": (
        "Estimate h",
        f'<g transform="translate(-.5)">{route_shapes([(0, 0), (0, 1)])}</g>',
    ),
    "macro-move": ("Last move", f'<path d="M0 .5h1" stroke="{BOX[1]}" stroke-width=".2"/>'),
} | {name: (fate.label, badge(0.5, 0.5, 0.55, name)) for name, fate in FATES.items()}


def still(search: Timeline, title: str, framing: Framing) -> str:
    """Of the step at which the search stands."""
    snapshot, result, offer = search.snapshot(), search.result(), search.offer()
    sketch = BoardSketch(search.level)
    board, layers = sketch.explained(_BOARD, search, framing.layers)
    told = result.message if result else "" if snapshot.insight else _scores(snapshot.node, search)
    tab = framing.tab if framing.tab in STILL_TABS else "frontier"
    if tab not in offer.panels:
        panel = _heading("Frontier size") + growth_sketch(_PANEL, search)
    elif tab == "tree":
        panel = _tree(search)
    else:
        panel = (_waiting if tab == "frontier" else _successors)(search, sketch)
    body = [board, _counters(search, _PANEL.x, 118, _PANEL.width, 30), panel, _legend(layers)]
    subtitle = " · ".join(filter(None, [offer.label, f"step {search.step:,}", told]))
    return slide(title, subtitle, "".join(body))


def still_lane(search: Timeline, name: str, index: int, lanes: int, layers: Collection[str]) -> str:
    """One lane's part of the slide of a race."""
    width = (_WIDTH - _MARGIN) / lanes - _MARGIN
    x = _MARGIN + index * (width + _MARGIN)
    board, _ = BoardSketch(search.level).explained(Area(x, 136, width, 262), search, layers)
    lines = textwrap.wrap(f"{'ABCD'[index]}: {name}", int(width / 10), max_lines=2)
    heading = (words(x, 106 + 20 * row, line, 17, _BOLD) for row, line in enumerate(lines))
    verdict = words(x, 486, _verdict(search), 15, room=width)
    return "".join([*heading, board, _counters(search, x, 434, width, 20), verdict])


def race_still(title: str, framing: Framing, lanes: Sequence[str]) -> str:
    shown = ("region", "dead", "estimate", "new", "duplicate", "pruned")
    legend = _legend([name for name in shown if f"no-{name}" not in framing.layers])
    return slide(
        title, "A race: at each step, every lane expands one node.", "".join(lanes) + legend
    )


def slide(title: str, subtitle: str, body: str) -> str:
    title, room = title or "Untitled level", _WIDTH - 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" fill="{INK}" '
        f'font-family="Helvetica, Arial, sans-serif">'
        f"<title>{escape(safe(f'{title}. {subtitle}'))}</title>"
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="#fff"/>'
        f"{words(_MARGIN, 42, title, 24, _BOLD, room)}"
        f"{words(_MARGIN, 68, subtitle, 16, _QUIET, room)}{body}</svg>\n"
    )


def _verdict(search: Timeline) -> str:
    result = search.result()
    if not result:
        return "Still searching"
    if not result.solution:
        return "No solution exists" if result.status == "unsolvable" else "Stopped, not solved"
    unit = search.settings.cost
    length = counted(getattr(result.solution, unit), unit)
    return f"{length}, the fewest" if result.optimal else f"{length}, no proof"


def _scores(node: Node | Successor, search: Timeline) -> str:
    if not search.offer().informed or node.h is None or node.f is None:
        return f"g = {node.g}"
    return f"g = {node.g}, h = {node.h:g}, f = {node.f:g}"


def _counters(search: Timeline, x: float, y: float, width: float, size: float) -> str:
    counters = search.snapshot().counters
    figures = [
        ("Frontier", counters.frontier, FRONTIER),
        ("Expanded", counters.expanded, INK),
        ("Pruned", sum(counters.pruned.values()), ERROR),
    ]
    size = min(size, *(width / 3 / (0.62 * len(f"{count:,}")) for _, count, _ in figures))
    parts = []
    for place, (label, count, colour) in enumerate(figures):
        at = x + place * width / 3
        # A trace that lists no successors does not show that none waits.
        shown = f"{count:,}" if count or not search.offer().inferred else "\N{EN DASH}"
        parts += [words(at, y, shown, size, f'{_BOLD} fill="{colour}"')]
        parts += [words(at, y + 20, label, 12 if width < 300 else 15, _QUIET)]
    return "".join(parts)


def _heading(text: str) -> str:
    return words(_PANEL.x, _PANEL.y - 12, text, 15, _BOLD, _PANEL.width + _MARGIN)


def _cards(sketch: BoardSketch, cards: Sequence[tuple[Node, str, str, str]], total: int) -> str:
    """Each is a position, its name and that name's colour, and a line of figures."""
    width, height, parts = _PANEL.width / 3, _PANEL.height / 2 - 6, []
    for place, (node, name, colour, figures) in enumerate(cards):
        x, y = _PANEL.x + place % 3 * width, _PANEL.y + place // 3 * height
        middle, centred = x + width / 2 - 4, 'text-anchor="middle"'
        parts += [
            sketch.plain(Area(x, y, width - 8, height - 44), node),
            words(middle, y + height - 28, name, 13, f'{centred} {_BOLD} fill="{colour}"', width),
            words(middle, y + height - 12, figures.replace(" = ", " "), 13, centred, width + 8),
        ]
    if total > len(cards):
        more, look = f"and {total - len(cards):,} more", f'{_QUIET} text-anchor="end"'
        parts.append(
            words(_PANEL.x + _PANEL.width - 8, _PANEL.y + _PANEL.height + 4, more, 14, look)
        )
    return "".join(parts)


def _waiting(search: Timeline, sketch: BoardSketch) -> str:
    nodes = search.frontier(_CARDS)
    cards = [(node, node_name(node.id), FRONTIER, _scores(node, search)) for node in nodes]
    heading = "The frontier, in the order of leaving" if nodes else "No node is waiting"
    return _heading(heading) + _cards(sketch, cards, search.snapshot().counters.frontier)


def _successors(search: Timeline, sketch: BoardSketch) -> str:
    snapshot, cards = search.snapshot(), []
    parent = snapshot.node
    for move in snapshot.successors[:_CARDS]:
        boxes = [move.target if box == move.source else box for box in parent.boxes]
        player = move.source if move.pushed else move.target
        node = Node(move.id, boxes, player, parent.depth + 1, move.g, move.h, move.f)
        label, colour, _ = FATES[fate_of(move, snapshot, search)]
        cards.append((node, label, colour, _scores(move, search)))
    heading = f"The successors of {node_name(parent.id)}" if cards else "No successors to show"
    return _heading(heading) + _cards(sketch, cards, len(snapshot.successors))


def _tree(search: Timeline) -> str:
    tree = search.tree(0, 0)
    whole = tree.available <= TREE_NODES and not tree.truncated
    parts = [
        _heading("The search tree" if whole else f"The tree as it was at {TREE_NODES:,} nodes"),
        tree_sketch(_PANEL._replace(height=_PANEL.height - 20), search),
    ]
    offer = search.offer()
    some_unexpanded = offer.deepens or offer.drops or search.settings.depth_limit
    key = {
        "waiting": "Frontier",
        "left": "Has left it" if some_unexpanded else "Expanded",
        "duplicate": "Duplicate",
        "pruned": "Pruned",
    }
    for place, (kind, label) in enumerate(key.items()):
        x, y = _PANEL.x + 6 + place * _PANEL.width / 4, _PANEL.y + _PANEL.height - 4
        parts += [tree_mark(x, y - 4, 5, kind), words(x + 10, y, label, 13, _QUIET)]
    return "".join(parts)


def _legend(layers: Collection[str]) -> str:
    x, parts = float(_MARGIN), []
    for label, shapes in (entry for name, entry in _SWATCHES.items() if name in layers):
        parts.append(f'<g transform="translate({x} 506) scale(16)">{shapes}</g>')
        parts.append(words(x + 22, 519, label, 14, _QUIET))
        x += 40 + 7.6 * len(label)
    return "".join(parts)
