"""The moves that one line of a solver's output holds, if any, in whatever words it has them."""

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import Enum, auto
from functools import lru_cache

from sokoscope.solver.model.limits import MAX_MOVES
from sokoscope.solver.model.rules import DIRECTION_NAMES

_WORDS: dict[str, str] = {name: letter for letter, name in DIRECTION_NAMES.items()}
_WORDS |= {"north": "u", "south": "d", "west": "l", "east": "r"}
_ARROWS = str.maketrans({"↑": " up ", "↓": " down ", "←": " left ", "→": " right "})
_WORD = "|".join(_WORDS)
_DIRECTION = rf"(?<![a-z])(?P<direction>{_WORD}|[lurd])(?![a-z])"
_VERB = "move|push|walk|go"
_LINK = "pushed|moved|dir|direction|to the"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_NO_MOVES = _pattern(r"[;%#]|//|(?:title|authors?|collection|comment|name|solver|file)\W{0,2}:")
# "Step 3:", "3." or a bullet
_NUMBERING = _pattern(
    r"(?:step|move|push|action) ?#?\d+ ?[.):-]|step \d+|\d+(?:\.\d+:|[.):](?!\d))|[-•] "
)
_OUR_PUSH = _pattern(r"(?:push )?(?:the )?box at row")
_CELL = (
    r"(?<![\w.])(?:(?P<named>row)\W{0,3}|[xy]\W{1,3})?(?P<a>\d{1,6})[, ]{1,3}"
    r"(?:[\"']?(?:col(?:umn)?\W{0,3}|[xy]\W{1,3}))?(?P<b>\d{1,6})\b"
)
# "(4,2) down", "down (4,2)", and JSON with the direction first
_PUSHES = (
    _pattern(rf"{_CELL}\W{{0,9}}(?:(?:{_VERB}|{_LINK})\W{{1,4}})?{_DIRECTION}"),
    _pattern(rf"{_DIRECTION}\W{{0,9}}(?:(?:box|at|from)\W{{1,3}}){{0,2}}[(\[]{_CELL}"),
    _pattern(rf'{_DIRECTION}", "(?=row|[xy]"){_CELL}'),
)
# "push right", "box 2 right" and "Pushes: R, D"
_BARE_PUSHES = _pattern(
    rf"(?:\W*+(?:(?:push(?: the)?(?: box)?|box)(?: \d++)?)\W*+(?:{_WORD}|[lurd]))++\W*+"
    rf"|pushes ?[:=](?:\W++(?:{_WORD}|[lurd]))++\W*+"
)
# "(move player-01 pos-1-2 pos-1-3 dir-up)", which some planners print without the brackets
_PDDL_ACTION = _pattern(
    rf"(?:\(|(?=.*dir-))(?:{_VERB})[\w -]{{0,200}}?(?<=[-_ ])(?P<direction>{_WORD})"
    r"(?: [a-z][\w-]*+)*+ ?(?:[()]|$)(?!.*[a-z])"
)
_COMPASS = re.compile(r"(?:[^:]*+:)?(?=.*[NE])(?:\W*+[NSEW]){4,}+\W*+")
_COMPASS_LETTERS = str.maketrans("NSEW", "udrl")
# "13/5", "0.2 s", "13 moves" and "boxes left", but not "2 moves left"
_STATISTIC = _pattern(
    r"(?<![\w.])\d++(?:(?:[./]\d++)++(?: ?m?s\b)?"
    rf"| ?(?:moves?|push(?:es)?|nodes|m?s|sec\w*)\b(?! (?:{_WORD})))"
    r"|\b(?:boxes|goals|nodes|states|time) left\b(?:: ?\d+)?"
)
_BRACKETED_STATISTICS = re.compile(r"\((?=[^()]*STATISTIC)[^()]*+\)")
_ENUM_VALUE = re.compile(r": ?(?:\d+|'\w+')>")  # "<Action.UP: 1>"
# "up x3", "up*3", "up(3)" and "up 3 times"
_REPEATS = (
    _pattern(rf"{_DIRECTION} ?[x*\u00d7] ?(?P<times>\d+)"),
    _pattern(rf"{_DIRECTION}\((?P<times>\d+)\)"),
    _pattern(
        rf"(?:^|(?<=[,;:])) ?(?:(?:{_VERB}) )?(?P<direction>{_WORD}) (?P<times>\d+)"
        r"(?= ?(?:[,;.]|$|step|square|time))"
    ),
)
_TOKEN = re.compile(r"=>|[^\W_]+|[:=]")
_TOKEN_WITH_GROUPS = re.compile(r"=>|(?:[^\W_]|[()])+|[:=]")
_UNSUPPORTED = _pattern(r"(?=.*(?:[\]}][lurd]|[lurd][\[{]))[lurd\d ()*\[\]{}]*+")
_CLASSES = {
    "N": re.compile(r"\d+", re.ASCII),
    "L": re.compile(r"[lurdLURD0-9()]+"),
    "W": _pattern(rf"\d*+(?:{_VERB})?(?:{_WORD})++"),
    ":": re.compile("[:=]"),
    "": _pattern(
        rf"=>|(?:{_VERB}|step|square|action|dir|direction)s?|pushes|then|and|times|the|box|player"
        "|deque"
    ),
    "K": _pattern(r"solution|solved|plan|path|lurd|result|answer|sequence|found|done|is|are|in"),
    "S": re.compile("STATISTIC"),
}
"""A number, letters, a direction word, a colon, padding, a caption's word, and a statistic.

Any other word is an X. A line is then a string of classes, in which to look for a run of moves.
"""
_RUN = re.compile(r"(?<![NLW])N*+[LW][NLW]*+")
_ENDS_RUN = re.compile(r"$|S|[XK]{1,3}[:NS]")
_SHORTEST_SURE_LETTERS = 6
_LONGEST_LINE = MAX_MOVES + 1000
_MOST_GAPS = 100_000
"""A line is read in one go, so these bound how long it can hold up a server."""


class Notation(Enum):
    LETTERS = auto()
    WORDS = auto()
    PUSHES = auto()
    DOUBTFUL = auto()
    """It may have been meant as moves, but cannot be read."""


@dataclass(frozen=True)
class Piece:
    kind: Notation
    moves: str = ""
    """LURD, perhaps with run lengths, or with a number and a space ahead of it."""
    cells: tuple[tuple[int, int], ...] = ()
    """For pushes, the two numbers that go with each letter of `moves`."""
    named: bool = False
    """Whether those numbers are said to be a row and a column."""
    labelled: bool = False
    bare: bool = False
    """Whether the moves are called pushes, with no squares to say whose."""


def read_line(line: str, has_groups: bool) -> Piece | None:
    """None for a caption, a statistic or a board's row. Its spaces must be single and inside."""
    if _NO_MOVES.match(line.lstrip("\"'")):
        return None
    if len(line) > _LONGEST_LINE or sum(map(line.count, " ,:(")) > _MOST_GAPS:
        return Piece(Notation.DOUBTFUL)
    if _COMPASS.fullmatch(line):
        label, colon, letters = line.rpartition(":")
        line = label + colon + letters.translate(_COMPASS_LETTERS)
    numbering = _NUMBERING.match(line)
    line = line[numbering.end() :].lstrip() if numbering else line
    if pushes := _pushes(line):
        return pushes
    if _OUR_PUSH.match(line):
        return Piece(Notation.DOUBTFUL)
    if _UNSUPPORTED.fullmatch(line):
        return Piece(Notation.LETTERS, line)  # for `read_moves` to refuse in its own words
    if action := _PDDL_ACTION.match(line):
        return Piece(Notation.WORDS, _letter(action["direction"]))
    piece = _moves(line, has_groups, bool(numbering))
    return piece and replace(piece, bare=bool(_BARE_PUSHES.fullmatch(line)))


def _letter(direction: str) -> str:
    return _WORDS.get(direction.lower(), direction.lower())


def _pushes(line: str) -> Piece | None:
    for pattern in _PUSHES:
        if found := list(pattern.finditer(line)):
            classes = "".join(map(_class_of, _TOKEN.findall(pattern.sub(" ", line))))
            if "L" not in classes and "W" not in classes:
                letters = "".join(_letter(push["direction"]) for push in found)
                cells = tuple((int(push["a"]), int(push["b"])) for push in found)
                return Piece(Notation.PUSHES, letters, cells, named=bool(found[0]["named"]))
    return None


@lru_cache(1024)
def _class_of(token: str) -> str:
    if token == "LURD":
        return "K"
    return next((name for name, pattern in _CLASSES.items() if pattern.fullmatch(token)), "X")


def _tokens(line: str, has_groups: bool) -> tuple[list[str], str]:
    """The words that matter, and a letter for the class of each."""
    if not re.search(_DIRECTION, line, re.IGNORECASE):  # or else arrows only set moves apart
        line = line.translate(_ARROWS)
    line = _STATISTIC.sub(" STATISTIC ", _ENUM_VALUE.sub(" ", line))
    if has_groups:
        line = _BRACKETED_STATISTICS.sub(" STATISTIC ", line)
    for pattern in _REPEATS:
        line = pattern.sub(r" \g<times>\g<direction> ", line)
    tokens = (_TOKEN_WITH_GROUPS if has_groups else _TOKEN).findall(line)
    classed = [(token, name) for token in tokens if (name := _class_of(token))]
    return [token for token, _ in classed], "".join(name for _, name in classed)


def _moves(line: str, has_groups: bool, numbered: bool) -> Piece | None:
    tokens, classes = _tokens(line, has_groups)
    runs = list(_RUN.finditer(classes))
    others = [token for token, name in zip(tokens, classes, strict=True) if name == "X"]
    damaged = any(map(_looks_like_moves, others))
    if not runs:
        is_misspelt = classes == "X" and _is_near_a_move(tokens[0])
        is_stray = is_misspelt or (numbered and classes.startswith("X"))
        return Piece(Notation.DOUBTFUL) if damaged or is_stray or classes.count("N") > 9 else None
    start, end = runs[0].span()
    run = tokens[start:end]
    moves = [token for token in run if not token.isdecimal()]
    opens = start == 0 or classes[start - 1] in ":KS"
    if len(runs) > 1 or damaged:
        return Piece(Notation.DOUBTFUL)
    if opens and _ENDS_RUN.match(classes, end):
        return _piece(run, runs[0][0], labelled=start > 0)
    if len(moves) > 1:
        return Piece(Notation.DOUBTFUL)
    stands_out = len(moves[0]) >= _SHORTEST_SURE_LETTERS or f'"{moves[0]}"' in line
    if "L" in runs[0][0] and stands_out:
        return Piece(Notation.LETTERS, moves[0], labelled=True)
    if start == 0 and (numbered or re.match(_VERB, line, re.IGNORECASE)) and len(run) == 1:
        return _piece(run, runs[0][0], labelled=False)  # a step, with a remark after it
    return Piece(Notation.DOUBTFUL)


def _is_near_a_move(word: str) -> bool:
    """Whether a word that stands alone may be a mistyped direction, or a few mistyped letters."""
    strays = sum(letter not in "lurd" for letter in word.lower())
    return strays == 1 or bool(get_close_matches(word[:20].lower(), _WORDS, cutoff=0.7))


def _looks_like_moves(word: str) -> bool:
    letters = [character for character in word.lower() if character.isalpha()]
    strays = sum(letter not in "lurd" for letter in letters)
    return len(letters) > 3 and 4 * strays <= len(letters) and word.lower() not in ("null", "full")


def _piece(run: list[str], classes: str, labelled: bool) -> Piece:
    """Numbers at the end, and all but the last at the start, can only be statistics."""
    first, end = max(len(classes) - len(classes.lstrip("N")) - 1, 0), len(classes.rstrip("N"))
    if end < len(classes) and "N" in classes[:end].lstrip("N"):
        return Piece(Notation.DOUBTFUL)  # each count may belong to the move before it or after it
    run = run[first:end]
    if all(re.fullmatch(r"[lurdLURD]\d*", token) for token in run):
        run = [token[1:] + token[0] for token in run]  # R2 U3
    text = " ".join(run)
    if "W" not in classes:
        return Piece(Notation.LETTERS, text, labelled=labelled)
    text = re.sub(rf"(?:{_VERB})?({_WORD})", lambda word: _WORDS[word[1]], text.lower())
    return Piece(Notation.WORDS, text, labelled=labelled)
