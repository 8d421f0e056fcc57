"""What a client may ask about a run. An answer that takes long is a generator, and is sliced."""

from collections.abc import Callable, Generator
from typing import Any

from msgspec.structs import replace

from sokoscope.server.protocol import Ask
from sokoscope.server.refusals import RefusedError
from sokoscope.server.workers.worker import quiz
from sokoscope.server.workers.worker.recent import FRONTIER_NODES
from sokoscope.server.workers.worker.rulings import Ruling, ruling_on
from sokoscope.server.workers.worker.run import Run
from sokoscope.solver.search.inspect.debugging.breakpoint import Breakpoint
from sokoscope.solver.search.inspect.timeline import Timeline
from sokoscope.solver.search.inspect.views import NodeDetail, Statistics, TreeChunk
from sokoscope.solver.search.inspect.why_not import WhyNot, why_not
from sokoscope.solver.search.result import ResultFields
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.snapshot import Node
from sokoscope.solver.search.solving import search_in_slices
from sokoscope.solver.slices import Slices
from sokoscope.solver.traces.timeline import RecordedTimeline

MAX_FRONTIER_NODES = 200
MAX_TREE_NODES = 20_000
TRUE_COST_SECONDS = 10
TRUE_COST_MEGABYTES = 128


def _frontier(search: Timeline, ask: Ask) -> list[Node]:
    return search.frontier(min(ask.limit, MAX_FRONTIER_NODES))


def _inspect(search: Timeline, ask: Ask) -> NodeDetail | None:
    return search.inspect(ask.id)


def _tree(search: Timeline, ask: Ask) -> TreeChunk:
    return search.tree(ask.first, min(ask.limit, MAX_TREE_NODES))


def _statistics(search: Timeline, _: Ask) -> Statistics:
    return search.statistics()


def _solution_path(search: Timeline, _: Ask) -> list[int]:
    return search.solution_path()


def _true_cost(search: Timeline, ask: Ask) -> Slices[ResultFields | None]:
    position = quiz.position_of(search, ask.id)
    if position is None:
        return None
    settings = Settings(
        algorithm="optimal",
        cost=search.settings.cost,
        time_limit=TRUE_COST_SECONDS,
        memory_limit=TRUE_COST_MEGABYTES,
    )
    return (yield from search_in_slices(position, settings)).as_dict()


def _why_not(search: Timeline, ask: Ask) -> Slices[WhyNot | None]:
    """Asked of no position, it only ends the work on the one before."""
    if not ask.breakpoint.startswith("position "):
        return None
    return (yield from why_not(search, Breakpoint.read(ask.breakpoint, search.level)))


def _referee(search: Timeline, ask: Ask) -> Slices[Ruling]:
    if not isinstance(search, RecordedTimeline):
        raise RefusedError(
            "The referee checks only a trace or a plugin's search.", code="nothing_to_referee"
        )
    if not ask.limit:  # only the length, which the timeline should not have to wait for
        return Ruling(edition=0, end=search.trace.steps + search.trace.closed, final=False)
    return (yield from ruling_on(search, known=ask.id))


QUESTIONS: dict[str, Callable[[Timeline, Ask], Any]] = {
    "frontier": _frontier,
    "inspect": _inspect,
    "tree": _tree,
    "statistics": _statistics,
    "solution-path": _solution_path,
    "true-cost": _true_cost,
    "why-not": _why_not,
    "referee": _referee,
    "quiz-next": quiz.next_node,
    "quiz-dead": quiz.dead_or_alive,
    "quiz-selected-dead": quiz.selected_dead_or_alive,
}


def answer(run: Run, ask: Ask) -> Slices[dict[str, Any]]:
    if ask.question not in QUESTIONS:
        raise RefusedError(
            "Unknown question; choose from {choices}.",
            code="unknown_question",
            choices=list(QUESTIONS),
        )
    if ask.question == "referee":  # of no step, and shared by all who ask
        return {"step": run.search.step, "value": (yield from _referee(run.search, ask))}
    while run.recalled or run.replaying:
        if not run.replaying and (value := _recall(run, ask)) is not None:
            return value
        run.summon()
        yield
    step = run.search.step
    value = QUESTIONS[ask.question](run.search, ask)
    if isinstance(value, Generator):
        value = yield from _until_asked_again(run, ask, value)
    return {"step": step, "value": value}


def _recall(run: Run, ask: Ask) -> dict[str, Any] | None:
    """The answer about a step that the search has left, if it was kept."""
    moment = run.recalled
    assert moment
    step, tree = moment.frame.snapshot.step, moment.empty_tree
    if ask.question == "frontier" and ask.limit <= FRONTIER_NODES:
        return {"step": step, "value": moment.frontier[: ask.limit]}
    if ask.question == "statistics":
        return {"step": step, "value": moment.statistics}
    if ask.question == "tree" and run.search.step >= step:  # a tree only ever grows at its end
        limit = min(ask.limit, MAX_TREE_NODES, max(tree.available - ask.first, 0))
        then = {name: getattr(tree, name) for name in ("thresholds", "available", "truncated")}
        return {"step": step, "value": replace(run.search.tree(ask.first, limit), **then)}
    return None


def _until_asked_again(run: Run, ask: Ask, steps: Slices[Any]) -> Slices[Any]:
    """A run works on one slow answer of each kind, which bounds what asking can cost."""
    run.latest_asks[ask.question] = ask
    while run.latest_asks[ask.question] is ask:
        try:
            yield next(steps)
        except StopIteration as end:
            return end.value
    raise RefusedError("A newer question replaced this one.", code="question_replaced")
