"""A teacher's own multiple-choice questions."""

import json
import re
from pathlib import Path

import msgspec
import pytest
from support.sockets import Member, RefusalError

from sokoscope.server.lessons.faults import LessonError
from sokoscope.server.lessons.format import parse
from sokoscope.server.lessons.staging import stage
from sokoscope.solver.slices import finish

MANUAL = (Path(__file__).parents[2] / "docs/lessons.md").read_text("utf-8")
EXAMPLE = re.search(r"## Questions of your own.*?```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


def quiz_of(source):
    [step] = finish(stage(parse(source.encode())))["steps"]
    return step["quiz"]


@pytest.mark.parametrize(
    ("written", "slip", "fault"),
    [
        ("format = 2", "format = 1", "needs `format = 2`"),
        ('answer = "B"', "", "needs `question`, `options` and `answer`"),
        ('answer = "B"', "answer = 2", 'cannot be 2; it takes one of "A", "B"'),
        ('answer = "B"', 'answer = "D"', "the options go from A to C"),
        ('answer = "B"', 'answer = "B"\nask = "next"', "cannot also have"),
        ("options = [", 'options = ["1", "2", "3", "4", ', "from 2 to 6 options, not 7"),
        ("Nothing changes.", "[Nothing](/)", "option C: an option is a button"),
        ("Twice {h}", "Twice {hh}", "`explanation`: unknown figure"),
    ],
)
def test_a_slip_is_named(written, slip, fault):
    with pytest.raises(LessonError, match=f"step 1: .*{fault}"):
        quiz_of(EXAMPLE.replace(written, slip))


def test_a_room_votes_and_hears_the_answer_only_at_the_reveal(server):
    quiz = json.loads(msgspec.json.encode(quiz_of(EXAMPLE)))
    with Member(server) as presenter, Member(server) as viewer:
        viewer.join(presenter.say("host")["code"])
        with pytest.raises(RefusalError, match="presenter"):
            viewer.say("put", quiz=quiz)
        poll = presenter.say("put", quiz=quiz)
        viewer.say("vote", poll=poll["id"], option=2)
        viewer.sees(poll=poll | {"tally": [0, 0, 1], "answer": None})
        assert "true cost of 21" not in json.dumps(viewer.parts)
        presenter.say("reveal")
        viewer.sees(poll=poll | {"tally": [0, 0, 1], "answer": quiz["answer"]})
        assert viewer.parts["poll"]["answer"]["option"] == 1
        assert "true cost of 21" in json.dumps(viewer.parts)
