"""A run's place, through replays and kept steps."""

import random

import msgspec
import pytest
from support.sockets import HUGE, SMALL

from sokoscope.server.protocol import Advance, Ask, Jump, Open, Pause, Play, Seek
from sokoscope.server.workers.worker import recent
from sokoscope.server.workers.worker.questions import answer
from sokoscope.server.workers.worker.run import Run
from sokoscope.solver.search.inspect.opening import SearchName
from sokoscope.solver.search.inspect.watched import WatchedSearch


@pytest.fixture(autouse=True)
def rewinds(monkeypatch):
    """The steps from which a search was rewound. No replay is too quick to keep its steps."""
    steps, rewind = [], WatchedSearch.rewind
    monkeypatch.setattr(recent, "_QUICK_REPLAY_SECONDS", -1)
    monkeypatch.setattr(
        WatchedSearch, "rewind", lambda self: steps.append(self.step) or rewind(self)
    )
    return steps


def settle(run):
    frames = []
    while run.due == 0:
        if published := run.work(0):
            frames.append(msgspec.json.decode(published.json))
    return frames


def opened(step, level=HUGE, algorithm="bfs"):
    run = Run(
        0,
        Open(
            run=0, search=SearchName(tuple(level.split("\n")), {"algorithm": algorithm}), step=step
        ),
    )
    return run, settle(run)[-1]


def ask(run, question):
    steps = answer(run, Ask(run=0, question=question, limit=20))
    try:
        while True:
            next(steps)
            settle(run)
    except StopIteration as end:
        return end.value


def test_a_pause_leaves_a_replay_its_picture_and_its_step():
    run, before = opened(900)
    run.control(Seek(run=0, step=500))
    run.work(0)
    run.control(Pause(run=0))
    *during, after = settle(run)
    assert during
    for frame in during:
        assert (frame["resume_at"], frame["snapshot"]) == (500, before["snapshot"])
        assert frame["replayed"] < 500
    assert (after["state"], after["snapshot"]) == ("paused", opened(500)[1]["snapshot"])


def test_a_replay_can_be_given_up():
    run = Run(
        0,
        Open(run=0, search=SearchName(tuple(HUGE.split("\n")), {"algorithm": "bfs"}), step=10**12),
    )
    run.work(0)
    run.control(Pause(run=0, here=True))
    last = settle(run)[-1]
    assert 0 < last["resume_at"] == last["snapshot"]["step"] < 10**12


def test_further_steps_back_and_their_tabs_need_no_replay(rewinds):
    run, _ = opened(0)
    run.control(Seek(run=0, step=900))
    settle(run)
    for step in range(899, 890, -1):
        run.control(Advance(run=0, delta=-1))
        assert settle(run)[-1]["snapshot"]["step"] == step
    fresh, _ = opened(891)
    for question in ("frontier", "statistics", "tree"):
        assert ask(run, question) == ask(fresh, question)
    run.control(Play(run=0, speed=1))
    assert settle(run)[-1]["snapshot"]["step"] == 892
    assert rewinds == [900]


@pytest.mark.parametrize("algorithm", ["bfs", "idastar", "optimal"])
def test_any_way_to_a_step_shows_what_a_fresh_run_does(algorithm, monkeypatch):
    monkeypatch.setattr(recent, "_MOST_STEPS", 4)
    dice = random.Random(1)
    end = opened(10**6, SMALL, algorithm)[1]["resume_at"]
    run, _ = opened(0, SMALL, algorithm)
    place = 0
    for _ in range(60):
        delta, step = dice.choice([-2, -1, -1, 1, 3]), dice.randrange(end + 1)
        command, place = dice.choice(
            [
                *[(Advance(run=0, delta=delta), min(max(place + delta, 0), end))] * 4,
                (Seek(run=0, step=step), step),
                (Jump(run=0, to="end"), end),
            ]
        )
        run.control(command)
        frame, (fresh, expected) = settle(run)[-1], opened(place, SMALL, algorithm)
        for name in ("state", "resume_at", "snapshot", "routes", "solution"):
            assert frame[name] == expected[name]
        question = dice.choice(["frontier", "tree", "statistics", "inspect"])
        assert ask(run, question) == ask(fresh, question)
