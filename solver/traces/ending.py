"""How a trace ends. It proves nothing, so all that can be claimed is a solution that replays."""

from typing import NamedTuple

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.recorded.record import PositionRecord
from sokoscope.solver.message import Message
from sokoscope.solver.model.limits import MAX_MOVES
from sokoscope.solver.model.rules import Game
from sokoscope.solver.model.solution import Solution, replay
from sokoscope.solver.search.result import Result
from sokoscope.solver.slices import finish
from sokoscope.solver.traces.counting import Cells
from sokoscope.solver.traces.trace import Trace

_MOST_MOVES_COMPARED = 200_000


class Ending(NamedTuple):
    result: Result
    """Without its counters."""
    goal: int | None = None
    """The line that has the solution's goal, if one has."""
    before_goal: int | None = None
    """Otherwise the line with the position before its last push, if one has."""
    cells: Cells | None = None
    """Where the solution ends."""


def ending_of(trace: Trace) -> Ending:
    level, goals = trace.level, trace.linker.goals
    assert level
    attempt = finish(trace.attempt())
    if attempt and attempt.solution and attempt.solved:
        message = Message(
            "The trace's solution was replayed. A trace does not prove that it is minimal.",
            code="trace_solved",
        )
        return _solved(trace, attempt.solution, message)
    if attempt and not trace.cut_off:
        return Ending(Result(status="limit", message=_why_wrong(attempt.error)))
    if goals and trace.census.scores(goals[0])[0] <= MAX_MOVES:
        goal = next((goal for goal in goals if trace.census.fate(goal)[-1]), goals[0])
        lurd = trace.lurd(goal)
        if len(lurd) <= MAX_MOVES and (solution := replay(level, lurd)).solved:
            message = Message(
                "The trace gives no solution, but reaches a goal, and the way there was replayed. "
                "A trace does not prove that it is minimal.",
                code="trace_reaches_goal",
            )
            return Ending(Result(status="solved", message=message, solution=solution), goal)
    return Ending(Result(status="limit", message=_why_unsolved(trace)))


def _solved(trace: Trace, solution: Solution, message: Message) -> Ending:
    result = Result(status="solved", message=message, solution=solution)
    census, compared = trace.census, 0
    for goal in reversed(trace.linker.goals):
        depth = census.scores(goal)[0]
        if depth == (solution.moves if trace.walks else solution.pushes):
            if replay(solution.level, trace.lurd(goal)).push_list == solution.push_list:
                return Ending(result, goal)
            if (compared := compared + solution.moves) > _MOST_MOVES_COMPARED:
                break
    game = Game(solution.level)
    for letter in solution.lurd[:-1]:
        game.move(letter)
    before = _line_with(trace, _cells_of(game))
    for letter in solution.lurd[-1:]:
        game.move(letter)
    return Ending(result, _line_with(trace, _cells_of(game)), before, _cells_of(game))


def _cells_of(game: Game) -> Cells:
    return [(row + 1, column + 1) for row, column in (game.player, *sorted(game.boxes))]


def _line_with(trace: Trace, cells: Cells) -> int | None:
    record = PositionRecord(Arena())
    record.hold(cells)
    line = trace.linker.holder_of(record)
    return None if line == NONE else line


def _why_wrong(error: str) -> Message:
    if error:
        return Message(
            "The trace's solution is wrong: {cause}.", code="trace_answer_illegal", cause=error
        )
    return Message("The trace's solution leaves a box off its goal.", code="trace_answer_short")


def _why_unsolved(trace: Trace) -> Message:
    if trace.stopped:
        return Message("Reading stopped here: {cause}.", code="trace_stopped", cause=trace.stopped)
    if trace.gave_up:
        return Message(
            "The program found no solution, which does not prove that there is none.",
            code="trace_gave_up",
        )
    if trace.cut_off:
        return Message("The trace breaks off here, with no solution.", code="trace_broken_off")
    return Message(
        "The trace ends with no solution, which does not prove that there is none.",
        code="trace_unsolved",
    )
