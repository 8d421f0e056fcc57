"""A run on its way to a breakpoint, whatever else it is told meanwhile."""

import msgspec
import pytest
from support.sockets import HUGE, SMALL

from sokoscope.server.protocol import Ask, Jump, Open, Pause, Seek
from sokoscope.server.refusals import RefusedError
from sokoscope.server.workers.worker.questions import answer
from sokoscope.server.workers.worker.run import Run
from sokoscope.solver.search.inspect.debugging.breakpoint import BreakpointError
from sokoscope.solver.search.inspect.opening import SearchName
from sokoscope.solver.slices import finish


def opened(level, step=0, **settings):
    name = SearchName(tuple(level.split("\n")), {"algorithm": "bfs", **settings})
    run = Run(0, Open(run=0, search=name, step=step))
    obey(run)
    return run


def obey(run, *commands):
    """The last frame, once it has come to rest."""
    for command in commands:
        run.control(command)
    frames = []
    while run.due == 0:
        frames.append(run.work(0.01))
    return msgspec.json.decode(frames[-1].json)


def test_a_hit_belongs_to_its_step_and_comes_again_after_going_back():
    run, jump = opened(SMALL), Jump(run=0, to="depth 1")
    first = obey(run, jump)
    assert first["snapshot"]["node"]["depth"] == 2
    assert first["hit"]["node"] == first["snapshot"]["node"]["id"]
    assert obey(run, jump)["hit"]["at"] == first["resume_at"] + 1
    assert obey(run, Seek(run=0, step=1))["hit"] is None
    run.evict()
    assert obey(run, jump)["hit"] == first["hit"] | {"since": 1}


def test_never_is_said_only_of_the_steps_that_were_tested():
    run, jump = opened(SMALL), Jump(run=0, to="depth 99")
    obey(run, jump, Pause(run=0), Seek(run=0, step=3))
    frame = obey(run, jump)
    assert (frame["state"], frame["hit"]["node"], frame["hit"]["since"]) == ("solved", None, 3)


def test_a_refused_breakpoint_changes_nothing():
    run = opened(SMALL, 2)
    with pytest.raises(BreakpointError):
        run.control(Jump(run=0, to="box 0"))
    frame = obey(run, Pause(run=0))
    assert (frame["obeyed"], frame["resume_at"]) == (1, 2)


def test_asking_why_not_of_nothing_ends_the_work_on_the_question_before():
    run = opened(HUGE, 100)
    far = "position 15 47 49 51 53 75 77 79 81"
    slow = answer(run, Ask(run=0, question="why-not", breakpoint=far))
    next(slow)
    assert finish(answer(run, Ask(run=0, question="why-not")))["value"] is None
    with pytest.raises(RefusedError, match="newer question"):
        next(slow)
