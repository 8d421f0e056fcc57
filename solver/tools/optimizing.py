"""Shortening a solution within limits, and saying what is proved about the outcome."""

import math
from dataclasses import replace
from time import perf_counter

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import LETTERS, SEARCHING, OutOfMemoryError, OutOfTimeError
from sokoscope.solver.engine.deadline import Deadline
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.tracer import Tracer
from sokoscope.solver.message import Message, sentences
from sokoscope.solver.model.limits import MAX_MOVES
from sokoscope.solver.model.solution import Solution, push_cells, rank, replay
from sokoscope.solver.search.conclusion import minimality, node_limit, time_limit
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.search import Search
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.strong.shortening import Shortener
from sokoscope.solver.slices import YIELD_SECONDS, Slices

_WORK_BEFORE_PROOF = 40_000_000
_PROOF_NODES = {"pushes": 100_000, "moves": 20_000}
_PROOF_SHARE = 0.2  # of the time limit, at most


class Optimizer:
    """Runs a Shortener, pausing once for a short proof: that gives a bound, or the minimum.

    Of `settings`, only the cost and the limits count.
    """

    def __init__(self, solution: Solution, settings: Settings) -> None:
        self._time_limit = settings.time_limit or math.inf
        self._seconds = 0.0
        self._deadline = Deadline(math.inf)
        self._attempt = _Attempt(solution, settings, self._deadline)
        self._work = self._attempt.slices()

    def run(self, *, seconds: float) -> bool:
        """Work for about that long, and return whether it has finished."""
        began = perf_counter()
        self._deadline.at = began + self._time_limit - self._seconds
        try:
            return all(perf_counter() < began + seconds for _ in self._work)
        finally:
            self._seconds += perf_counter() - began

    def result(self) -> Result:
        """The best so far, which is never worse than what was given."""
        began = perf_counter()
        result = self._attempt.result()
        self._seconds += perf_counter() - began
        return replace(result, seconds=self._seconds)


class _Attempt:
    """It must not hold its own generator: that cycle would keep the search's memory."""

    def __init__(self, solution: Solution, settings: Settings, deadline: Deadline) -> None:
        self._given = self._best = solution
        self._settings = settings
        self._board = Board(solution.level, Arena(), deadline)
        self._tracer = Tracer(self._board)
        self._shortener: Shortener | None = None
        self._traced_gains = -1
        self._proof = Result(status="limit", message="")
        self._expanded = self._generated = 0  # by all but the present shortener
        self._ending: str = Message("Stopped early.", code="stopped_early")

    def result(self) -> Result:
        best, cost, shortener = self._solution(), self._settings.cost, self._shortener
        bound = self._proof.lower_bound
        optimal = rank(best, cost)[0] == bound
        verdict = Message("Not proved minimal.", code="unproved")
        if optimal or bound:
            verdict = minimality(cost, optimal, bound or 0)
        change = Message("Found nothing shorter.", code="not_shortened")
        if best is not self._given:
            change = Message(
                "Shortened from {pushes:pushes} and {moves:moves}.",
                code="shortened",
                pushes=self._given.pushes,
                moves=self._given.moves,
            )
        return Result(
            status="solved",
            message=sentences(change, verdict, self._ending),
            solution=best,
            optimal=optimal,
            lower_bound=bound,
            expanded=self._expanded + (shortener.nodes_expanded if shortener else 0),
            generated=self._generated + (shortener.nodes_generated if shortener else 0),
        )

    def slices(self) -> Slices[None]:
        settings = self._settings
        self._board.arena.limit = min(math.ceil(settings.memory_limit * 2**20), 2**62)
        try:
            shortener = self._start_from_best()
            yield from self._shorten(shortener, _WORK_BEFORE_PROOF)
            yield from self._prove()
            if self._solution() is (self._proof.solution or self._proof.best):
                self._expanded += shortener.nodes_expanded
                self._generated += shortener.nodes_generated
                shortener = self._start_from_best()
            yield from self._shorten(shortener, math.inf)
        except OutOfTimeError:
            self._ending = time_limit(settings.time_limit)
        except OutOfMemoryError:
            self._ending = Message("Stopped at the memory limit.", code="memory_used_up")
        else:
            self._ending = node_limit(settings.node_limit) if shortener.status == SEARCHING else ""

    def _start_from_best(self) -> Shortener:
        pushes = [
            (self._board.square(push_cells(push)[0]), LETTERS.index(push.direction[0]))
            for push in self._best.push_list
        ]
        self._shortener = Shortener(self._board, pushes, self._settings.cost)
        self._traced_gains = -1
        return self._shortener

    def _nodes_left(self) -> float:
        used = self._expanded + (self._shortener.nodes_expanded if self._shortener else 0)
        return (self._settings.node_limit or math.inf) - used

    def _shorten(self, shortener: Shortener, until_work: float) -> Slices[None]:
        while shortener.status == SEARCHING and self._board.deadline.work < until_work:
            if self._nodes_left() <= 0:
                return
            shortener.run(1, 0)
            yield

    def _prove(self) -> Slices[None]:
        given = self._settings
        nodes = int(min(_PROOF_NODES[given.cost], self._nodes_left()))
        seconds_left = self._board.deadline.at - perf_counter()
        megabytes = given.memory_limit and given.memory_limit - self._board.arena.used / 2**20
        if nodes <= 0 or seconds_left <= 0 or (given.memory_limit and megabytes <= 0):
            return
        settings = Settings(
            algorithm="optimal",
            cost=given.cost,
            time_limit=min(given.time_limit * _PROOF_SHARE, seconds_left),
            memory_limit=megabytes,
            node_limit=nodes,
        )
        search = Search(self._given.level, settings)
        while (proof := search.result()) is None:
            yield
            search.run(seconds=YIELD_SECONDS)
        self._proof = proof
        self._expanded += proof.expanded
        self._generated += proof.generated
        if found := proof.solution or proof.best:
            self._offer(found)

    def _solution(self) -> Solution:
        if (shortener := self._shortener) and shortener.gains != self._traced_gains:
            lurd = self._tracer.trace_pushes(shortener.pushes())
            if len(lurd) <= MAX_MOVES:
                self._offer(replay(self._given.level, lurd))
            self._traced_gains = shortener.gains
        return self._best

    def _offer(self, solution: Solution) -> None:
        if not solution.solved:
            raise RuntimeError("the shortened solution does not solve the level")
        if rank(solution, self._settings.cost) < rank(self._best, self._settings.cost):
            self._best = solution
