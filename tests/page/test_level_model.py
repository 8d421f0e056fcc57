"""The page's own rules and one-line form must agree with the solver's."""

import random
from contextlib import suppress

from support.explorer import ROWS, open_search

from sokoscope.solver.errors import MoveError
from sokoscope.solver.formats import one_line
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.rules import Game


def random_game(seed):
    game, lurd = Game(Level(ROWS)), ""
    for letter in random.Random(seed).choices("lurd", k=80):
        with suppress(MoveError):
            lurd += letter.upper() if game.move(letter) else letter
    position = game.position()
    return {"lurd": lurd, "rows": list(position.rows), "line": one_line(position)}


def test_random_games_replay_as_in_the_solver(page):
    games = [random_game(seed) for seed in range(30)]
    open_search(page)
    replayed = page.evaluate(
        """async ([start, games]) => {
          const { parseLevel, positionRows } = await import("/static/js/level/level.js");
          const { fromOneLine, toOneLine } = await import("/static/js/level/oneline.js");
          const { Replay } = await import("/static/js/level/rules.js");
          const level = parseLevel(start);
          return games.map((game) => {
            const replay = new Replay(level, game.lurd.toLowerCase());
            const line = toOneLine(positionRows(level, replay.positionAfter(game.lurd.length)));
            return { lurd: replay.lurd, rows: fromOneLine(line), line };
          });
        }""",
        [ROWS, games],
    )
    assert replayed == games
