"""One option of a setting, as help and menus list it."""

from dataclasses import dataclass
from typing import TypeVar


@dataclass(frozen=True)
class Choice:
    name: str
    label: str
    description: str

    def as_dict(self) -> dict[str, object]:
        """What a menu needs to know."""
        return {key: value for key, value in vars(self).items() if not callable(value)}


_C = TypeVar("_C", bound=Choice)


def by_name(*choices: _C) -> dict[str, _C]:
    named: dict[str, _C] = {}
    for choice in choices:
        if named.setdefault(choice.name, choice) is not choice:
            raise ValueError(f"two choices are named {choice.name!r}")
    return named
