"""What a sheet is made of, whichever format it is written in. All text is plain."""

from collections.abc import Sequence
from typing import NamedTuple

from sokoscope.solver.model.level import Cell, Level


class Headline(NamedTuple):
    text: str
    starts_page: bool = False


class Paragraph(NamedTuple):
    text: str
    lead: str = ""
    """A word or two in bold, before the text."""


class Diagram(NamedTuple):
    """A large board, with its coordinates and a legend."""

    level: Level
    dead: Sequence[Cell]


Entry = str | list[str] | Level
"""A cell of a table: text, lines of text, or a small board."""


class StepTable(NamedTuple):
    columns: dict[str, float]
    """Each heading, with its share of the width."""
    rows: list[list[Entry]]
    room: int = 0
    """The millimetres that each row leaves for handwriting."""


class Branch(NamedTuple):
    """A node of a drawn tree."""

    label: str
    depth: int
    line: int
    """From the top. A first child is on its parent's line."""
    parent_line: int | None
    on_solution: bool


class Outline(NamedTuple):
    """A tree that grows to the right, each node before its children."""

    branches: list[Branch]

    @property
    def columns(self) -> int:
        return 1 + max(branch.depth for branch in self.branches)

    @property
    def lines(self) -> int:
        return 1 + self.branches[-1].line


Block = Headline | Paragraph | Diagram | StepTable | Outline
