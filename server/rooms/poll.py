"""A question whose answer stays on the server until it is revealed."""

import secrets
from collections import Counter

import msgspec
from msgspec import Struct

from sokoscope.server.lessons.question import OwnQuiz, PollAnswer
from sokoscope.server.protocol import Quiz
from sokoscope.server.refusals import RefusedError
from sokoscope.server.rooms.messages import PublicPoll, Vote

MAX_VOTES = 1000


class _Reply(Struct, frozen=True):
    value: Quiz


class Poll:
    def __init__(self, quiz: Quiz | OwnQuiz) -> None:
        self.id = secrets.token_hex(4)
        self.revealed = False
        self.votes: dict[str, int] = {}
        self._quiz = quiz
        self._options = range(len(self._quiz.question.options))

    @classmethod
    def of(cls, reply: msgspec.Raw) -> "Poll":
        """From a worker's reply to one of the questions `quiz-…`."""
        return cls(msgspec.json.decode(reply, type=_Reply).value)

    def count(self, voter: str, vote: Vote) -> None:
        """A second vote replaces the first."""
        if vote.poll != self.id or self.revealed:
            raise RefusedError("That vote has closed.", code="vote_closed")
        if vote.option not in self._options:
            raise RefusedError("There is no such option.", code="no_such_option")
        if voter not in self.votes and len(self.votes) >= MAX_VOTES:
            raise RefusedError(
                "A question takes {limit:,} votes at most.", code="too_many_votes", limit=MAX_VOTES
            )
        self.votes[voter] = vote.option

    def public(self) -> PublicPoll:
        tally = Counter(self.votes.values())
        return {
            "id": self.id,
            "question": self._quiz.question,
            "tally": [tally[option] for option in self._options],
            "answer": PollAnswer(**self._quiz.answer) if self.revealed else None,
        }
