"""Finds what a plugin's file offers, and adds that to the registry."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from sokoscope.solver.engine.codes import INFINITE
from sokoscope.solver.engine.context import Context
from sokoscope.solver.engine.deadlocks.base import Rule
from sokoscope.solver.engine.heuristics.base import Heuristic
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.plugins.process import PluginError, PluginProcess
from sokoscope.solver.search import registry
from sokoscope.solver.text import safe


@dataclass(frozen=True)
class Plugin:
    """Holds none of the file's code, so any process may have it."""

    path: Path
    functions: dict[str, str]
    """One line on each function that it defines: `heuristic`, `is_dead` or both."""

    @property
    def name(self) -> str:
        """With its `.py`, which no built-in name will ever have."""
        return self.path.name


INSTALLED: dict[str, Plugin] = {}


def read_plugin(file: str) -> Plugin:
    path = Path(file).absolute()
    if not path.is_file():
        raise PluginError(
            "cannot read {file}: there is no such file", code="no_such_plugin", file=file
        )
    if not re.fullmatch(r"[^\s,+][^,+]*\.py", path.name):
        raise PluginError(
            "{file}: a plugin's name must end in .py, and have no comma or +",
            code="plugin_name",
            file=file,
        )
    process = PluginProcess(path)
    process.close()
    if not process.functions:
        raise PluginError(
            "{file} defines neither heuristic(position) nor is_dead(position)",
            code="plugin_empty",
            file=path.name,
        )
    return Plugin(path, {name: _summary(text) for name, text in process.functions.items()})


def install(plugins: Iterable[Plugin]) -> None:
    """Make these the plugins of this process, in place of any before."""
    INSTALLED.clear()
    for plugin in plugins:
        if INSTALLED.setdefault(plugin.name, plugin).path != plugin.path:
            raise PluginError(
                "two plugins are called {name}; rename one",
                code="plugins_share_name",
                name=plugin.name,
            )
    registry.set_plugins(
        [
            registry.HeuristicChoice(
                name, name, summary, partial(_Estimate, plugin.path), plugin=True
            )
            for name, plugin in INSTALLED.items()
            if (summary := plugin.functions.get("heuristic"))
        ],
        [
            registry.RuleChoice(name, name, summary, partial(_Test, plugin.path), plugin=True)
            for name, plugin in INSTALLED.items()
            if (summary := plugin.functions.get("is_dead"))
        ],
    )


def _summary(docstring: str) -> str:
    return safe(docstring.strip().partition("\n")[0][:120]) or "Your own function."


class _Caller:
    """Asks a plugin about the engine's position. Each search runs the file anew."""

    def __init__(self, path: Path, position: WorkingPosition) -> None:
        self._path = path
        self._position = position
        self._board = position.board

    @cached_property
    def _process(self) -> PluginProcess:
        live = self._board.live_squares()
        floor = [*self._board.dead_squares(), *(square for square, _, _ in live)]
        goals = [square for square, _, pushes in live if pushes == 0]
        process = PluginProcess(self._path, self._board.arena.limit / 2**20)
        process.set_board(map(self._cell, floor), map(self._cell, goals))
        return process

    def _cell(self, square: int) -> tuple[int, int]:
        return divmod(square, self._board.stride)  # the extra wall makes these count from 1

    def call(self, function: str) -> int | None:
        self._board.deadline.check()
        boxes = map(self._cell, self._position.box_list())
        return self._process.call(function, self._cell(self._position.player), boxes)


class _Estimate(Heuristic):
    def __init__(self, path: Path, context: Context) -> None:
        super().__init__(context)
        self._caller = _Caller(path, context.position)

    def estimate(self) -> int:
        pushes = self._caller.call("heuristic")
        return INFINITE if pushes is None else pushes


class _Test(Rule):
    whole_board = True

    def __init__(self, path: Path, context: Context) -> None:
        super().__init__(context)
        self._caller = _Caller(path, context.position)

    def fires(self, square: int) -> bool:
        return bool(self._caller.call("is_dead"))
