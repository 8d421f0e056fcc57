"""Works out what a search that has stopped may claim."""

from sokoscope.solver.engine.codes import DEAD_START, INFINITE, NODE_LIMIT, SOLVED
from sokoscope.solver.engine.textbook.loop import BestFirstLoop
from sokoscope.solver.engine.tracer import Tracer
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.limits import MAX_MOVES
from sokoscope.solver.model.solution import replay
from sokoscope.solver.search.algorithms import ALGORITHMS
from sokoscope.solver.search.registry import RULES
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.settings import Settings

NO_SOLUTION = "No solution exists: every position that can be reached is dead or was searched."
_TOO_LONG = f"limit of {MAX_MOVES:,} moves: the solution found is longer"


def conclude(loop: BestFirstLoop, level: Level, settings: Settings) -> Result:
    """The result of a textbook search that has ended, without its counters."""
    if loop.status == SOLVED:
        if loop.depth > MAX_MOVES:
            return stopped(loop.lower_bound, _TOO_LONG)
        lurd = Tracer(loop.board).trace(loop.nodes.path(loop.node))
        return solved(lurd, loop.lower_bound, level, settings)
    if loop.status == DEAD_START:
        return Result(status="unsolvable", message=_why_dead(loop, level, settings))
    if loop.status == NODE_LIMIT:
        return stopped(loop.lower_bound, f"node limit of {settings.node_limit:,}")
    if loop.lowest_too_deep < INFINITE:
        return stopped(loop.lower_bound, f"depth limit of {settings.depth_limit:,}")
    if not (algorithm := ALGORITHMS[settings.algorithm]).complete:
        why = f"{algorithm.label} is not complete"
        message = f"Nothing is left to search, yet a solution may exist: {why}."
        return Result(status="limit", message=message, lower_bound=loop.lower_bound)
    return Result(status="unsolvable", message=NO_SOLUTION)


def stopped(lower_bound: int, limit: str) -> Result:
    return Result(status="limit", message=f"Stopped at the {limit}.", lower_bound=lower_bound)


def solved(lurd: str, lower_bound: int, level: Level, settings: Settings) -> Result:
    """Replay the moves by the plain rules, and weigh them against the bound."""
    if len(lurd) > MAX_MOVES:
        return stopped(lower_bound, _TOO_LONG)
    solution = replay(level, lurd)
    if not solution.solved:
        raise RuntimeError("the engine's solution does not solve the level")
    cost = solution.moves if settings.cost == "moves" else solution.pushes
    optimal = cost <= lower_bound
    if optimal:
        message = f"No solution has fewer {settings.cost}."
    elif lower_bound:
        message = f"Not proved minimal: the fewest {settings.cost} could be {lower_bound:,}."
    else:
        message = f"Not proved minimal: this search says nothing of the fewest {settings.cost}."
    return Result(
        status="solved",
        message=message,
        solution=solution,
        optimal=optimal,
        lower_bound=lower_bound,
    )


def _why_dead(loop: BestFirstLoop, level: Level, settings: Settings) -> str:
    if loop.deadlock is None:
        row, column = loop.board.sealed[0]
        thing = "box" if level.rows[row][column] == "$" else "goal"
        cause = f"the {thing} at row {row + 1}, column {column + 1} is walled off from the player"
        return f"No solution exists: {cause}."
    number, culprits = loop.deadlock
    boxes = set(loop.board.start_boxes)
    first_box = next((square for square in culprits if square in boxes), culprits[0])
    row, column = divmod(loop.board.shown(first_box), level.width)
    return (
        f"No solution exists: the start is dead at row {row + 1}, column {column + 1}. "
        f"{RULES[settings.rules[number]].description}"
    )
