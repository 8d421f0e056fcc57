"""The search flags, made from the registry and the defaults of Settings."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import click

from sokoscope.server.commands.base import Command
from sokoscope.solver.search.algorithms import ALGORITHM_ALIASES
from sokoscope.solver.search.registry import CHOICES
from sokoscope.solver.search.settings import Settings

DEFAULTS = asdict(Settings(time_limit=60))

_SHORT_FLAGS = {"algorithm": ["-i"], "search": ["-a"]}
_CHOICE_HELP = {
    "algorithm": "How to search.",
    "search": "Whether to remember states.",
    "cost": "What to minimise.",
    "heuristic": "The estimate, h.",
    "prune": "Pruning rules: all, none, or a list.",
    "state": "What counts as one state.",
    "ties": "Which of equal nodes goes first.",
    "goal_test": "When a node is tested for the goal.",
    "child": "Which successor dfs and iddfs take next.",
    "order_by": "Whether successors come by box or by direction.",
}
_FREE_VALUES = {
    "order": (str, "ORDER", "Of directions, like LRUD, NESW or left,right,up,down."),
    "weight": (float, "W", "What weighted A* multiplies h by."),
    "without": (str, "LIST", "Techniques that the strong algorithms leave out."),
    "threads": (int, "N", "Cores for a strong algorithm on one level."),
    "time_limit": (float, "SECONDS", "For one search; 0 is none."),
    "memory_limit": (float, "MB", "For one search; 0 is none."),
    "node_limit": (int, "N", "Most nodes to expand; 0 is none."),
    "depth_limit": (int, "N", "Deepest node to expand; 0 is none."),
    "beam_width": (int, "N", "How many nodes of each depth beam search keeps."),
    "restarts": (int, "N", "How often hill climbing starts again."),
    "seed": (int, "N", "Decides the random moves of hill climbing's restarts."),
}


def setting_options(
    *names: str, multiple: bool = False
) -> Callable[[click.Command], click.Command]:
    """A decorator, to go above `click.command`, that adds a flag for each named setting.

    The command's function gets them as keywords for Settings, which checks the values. With
    `multiple`, each flag may be repeated and gives a tuple of strings, empty by default.
    """

    def add(command: click.Command) -> click.Command:
        command.params += [_option(name, multiple) for name in names]
        return command

    return add


def _option(name: str, multiple: bool) -> click.Option:
    flags = [*_SHORT_FLAGS.get(name, []), f"--{name.replace('_', '-')}"]
    kind, metavar, summary = _FREE_VALUES.get(name) or (str, "NAME", _CHOICE_HELP[name])
    values: dict[str, Any] = (
        {"multiple": True, "metavar": "LIST"}
        if multiple
        else {"type": kind, "default": DEFAULTS[name], "show_default": True, "metavar": metavar}
    )
    return click.Option(flags, help=summary, **values)


class SearchCommand(Command):
    """A command whose help ends with the choices of each of its settings."""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        aliases = {name: alias for alias, name in ALGORITHM_ALIASES.items()}
        for option in self.params:
            if choices := CHOICES.get(option.name or ""):
                with formatter.section(option.opts[-1]):
                    formatter.write_dl(
                        [
                            (", ".join(filter(None, (c.name, aliases.get(c.name)))), c.description)
                            for c in choices.values()
                        ]
                    )
        super().format_epilog(ctx, formatter)
