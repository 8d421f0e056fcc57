"""The questions, against what the search then does and against brute force."""

import random

import pytest
from support.sockets import SMALL

from sokoscope.server.protocol import Ask
from sokoscope.server.refusals import RefusedError
from sokoscope.server.workers.worker.quiz import dead_or_alive, next_node, selected_dead_or_alive
from sokoscope.solver import Level, Settings, solve
from sokoscope.solver.search.inspect.watched import WatchedSearch
from sokoscope.solver.slices import finish

LEVEL = Level(tuple(SMALL.split("\n")))
ASK = Ask(0, "")


@pytest.fixture(autouse=True)
def _seeded():
    random.seed(6)


@pytest.mark.parametrize(
    "algorithm", ["bfs", "ucs", "dfs", "iddfs", "greedy", "astar", "weighted-astar", "idastar"]
)
def test_the_answer_is_the_node_that_the_search_takes(algorithm):
    search = WatchedSearch(LEVEL, Settings(algorithm=algorithm, prune="none", heuristic="zero"))
    places = []
    while search.status == "searching" and search.step < 60:
        try:
            quiz = finish(next_node(search, ASK))
        except RefusedError:
            quiz = None
        search.run(1)
        if quiz:
            options = [option.id for option in quiz.question.options]
            assert len(set(options)) == len(options) > 1
            assert options[quiz.answer["option"]] == search.snapshot().node.id
            places.append(quiz.answer["option"])
    assert len(set(places)) > 1


def test_dead_or_alive_agrees_with_a_search_that_prunes_nothing():
    search = WatchedSearch(LEVEL, Settings(algorithm="bfs"))
    search.run(2)
    quizzes = [finish(dead_or_alive(search, ASK)) for _ in range(12)]
    quizzes += [finish(selected_dead_or_alive(search, Ask(0, "", node))) for node in range(4)]
    answers = [quiz.question.options[quiz.answer["option"]] for quiz in quizzes]
    plain = {"algorithm": "bfs", "prune": "none"}
    truths = [solve(Level(quiz.question.rows), **plain).status for quiz in quizzes]
    assert answers == [{"solved": "Solvable", "unsolvable": "Dead"}[truth] for truth in truths]
    assert set(answers) == {"Dead", "Solvable"}


def test_a_question_that_cannot_be_put_says_why():
    search = WatchedSearch(LEVEL, Settings(algorithm="bfs"))
    with pytest.raises(RefusedError, match="Only one node"):
        finish(next_node(search, ASK))
    search.run()
    with pytest.raises(RefusedError, match="has ended"):
        finish(next_node(search, ASK))
    with pytest.raises(RefusedError, match="Every box is on a goal"):
        finish(selected_dead_or_alive(search, Ask(0, "", search.snapshot().node.id)))
