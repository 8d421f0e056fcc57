"""Why a search has not generated a position.

Pulling boxes back from the position lists its ancestors, nearest first. Had the search expanded the
nearest one that it generated, it would have generated a nearer one. So its fate is the cause.
"""

from msgspec import Struct

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.solution import Solution, push_cells
from sokoscope.solver.search.inspect.debugging.ancestors import Ancestors
from sokoscope.solver.search.inspect.debugging.breakpoint import Breakpoint
from sokoscope.solver.search.inspect.debugging.sighting import Sighting
from sokoscope.solver.search.inspect.timeline import Timeline
from sokoscope.solver.search.search import Search
from sokoscope.solver.slices import YIELD_SECONDS, Slices

MOST_ANCESTORS = 300_000
_MOST_BOXES_HELD = 6_000_000
_BOXES_PULLED_AT_A_TIME = 10_000
_WAY_SECONDS = 3
_WAY_MEGABYTES = 128


class WhyNot(Struct, frozen=True):
    sighting: Sighting | None
    """None if the search has generated no ancestor that could be found."""
    unreachable: bool
    """Whether it is proved that no pushes lead from the start to the position."""


def why_not(search: Timeline, position: Breakpoint) -> Slices[WhyNot]:
    """As of the step at which the search stands now. It may go on meanwhile."""
    step, ended = search.step, search.status != "searching"
    ancestors = position.ancestors(search.level)
    yield from _list(ancestors)
    sighting = yield from search.nearest(ancestors, step, ended)
    return WhyNot(sighting, ancestors.unreachable)


def _list(ancestors: Ancestors) -> Slices[None]:
    """Back to the start: by every way if there are few enough, and from there on by one."""
    board, width = ancestors.board, max(ancestors.width, 1)
    while ancestors.entry_of(board.start_boxes, board.start_player) == NONE:
        if ancestors.pulled == ancestors.count:
            ancestors.unreachable = True
            return
        if ancestors.count > min(MOST_ANCESTORS, _MOST_BOXES_HELD // width):
            yield from _add_one_way(ancestors)
            return
        ancestors.pull(max(1, _BOXES_PULLED_AT_A_TIME // width**2))
        yield


def _add_one_way(ancestors: Ancestors) -> Slices[None]:
    """Solve the level as if its goals were where the position has its boxes."""
    level = _with_goals_under_boxes(ancestors)
    search = Search(level, algorithm="fast", time_limit=_WAY_SECONDS, memory_limit=_WAY_MEGABYTES)
    while (result := search.result()) is None:
        yield
        search.run(seconds=YIELD_SECONDS)
    ancestors.unreachable = result.status == "unsolvable"
    if result.solution:
        yield from _add_path(ancestors, result.solution)


def _add_path(ancestors: Ancestors, solution: Solution) -> Slices[None]:
    """Up to its first state that is listed. With the player left elsewhere, there may be none."""
    board = ancestors.board
    boxes, player, path = board.start_boxes, board.start_player, []
    pushes = iter(solution.push_list)
    while (entry := ancestors.entry_of(boxes, player)) == NONE:
        if (push := next(pushes, None)) is None:
            return
        source, target = map(board.square, push_cells(push))
        path.append((boxes, player, source, target))
        boxes, player = sorted({*boxes} ^ {source, target}), source
        yield
    for boxes, player, source, target in reversed(path):
        entry = ancestors.add(boxes, player, entry, source, target)
        yield


def _with_goals_under_boxes(ancestors: Ancestors) -> Level:
    board, goals = ancestors.board, set(ancestors.boxes_of(0))
    pieces = dict.fromkeys(board.floor_list(), " .") | dict.fromkeys(board.start_boxes, "$*")
    pieces[board.start_player] = "@+"
    cells = "".join(pieces.get(square, "##")[square in goals] for square in range(board.size))
    starts = range(board.stride, board.size - board.stride, board.stride)
    return Level(tuple(cells[start + 1 : start + board.stride - 1] for start in starts))
