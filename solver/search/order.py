"""The order of the four directions, as people type it."""

import re

from sokoscope.solver.errors import SettingsError

USUAL_ORDER = "UDLR"
_SPELLINGS = {
    "U": ("u", "up", "n", "north"),
    "D": ("d", "down", "s", "south"),
    "L": ("l", "left", "w", "west"),
    "R": ("r", "right", "e", "east"),
}
DIRECTION_WORDS = {word: letter for letter, words in _SPELLINGS.items() for word in words}


def read_order(text: str) -> str:
    """`lrud`, `left, right, up, down` and `WENS` are all `LRUD`."""
    words = re.findall(r"\w+", text.lower()) if isinstance(text, str) else []
    if len(words) == 1:
        words = list(words[0])
    letters = [DIRECTION_WORDS.get(word, word) for word in words]
    if sorted(letters) != sorted(USUAL_ORDER):
        raise SettingsError(
            "the order must name each of the four directions once, "
            "like LRUD, NESW or left,right,up,down, not {value!r}",
            code="bad_order",
            value=text,
        )
    return "".join(letters)


def read_orders(text: str) -> list[str]:
    """`LRUD,NESW` is two orders, and `left,right,up,down` is one."""
    listed = [part.strip() for part in text.split(",")]
    is_one = any(part.lower() in DIRECTION_WORDS for part in listed)
    return [read_order(order) for order in ([text] if is_one else listed)]
