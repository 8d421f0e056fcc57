"""Load, solve and verify Sokoban levels, or step through a search.

The names in `__all__` are the public library; the modules below this package are private.
"""

from sokoscope.solver import compiled  # noqa: F401 (it must come before any compiled module)
from sokoscope.solver.errors import (
    FileError,
    LevelError,
    LimitError,
    PositionError,
    SettingsError,
    SokoscopeError,
)
from sokoscope.solver.formats.loading import load, loads
from sokoscope.solver.model.collection import Collection
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.position import Position
from sokoscope.solver.model.solution import Push, Solution
from sokoscope.solver.search.problem import Problem
from sokoscope.solver.search.result import Result
from sokoscope.solver.search.search import Search
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.snapshot import Snapshot
from sokoscope.solver.search.solving import solve
from sokoscope.solver.search.truth import true_cost, true_costs
from sokoscope.solver.tools.analysis.report import Analysis
from sokoscope.solver.tools.library import analyze, generate, optimize
from sokoscope.solver.tools.verification import Verification, verify

__all__ = [
    "Analysis",
    "Collection",
    "FileError",
    "Level",
    "LevelError",
    "LimitError",
    "Position",
    "PositionError",
    "Problem",
    "Push",
    "Result",
    "Search",
    "Settings",
    "SettingsError",
    "Snapshot",
    "SokoscopeError",
    "Solution",
    "Verification",
    "analyze",
    "generate",
    "load",
    "loads",
    "optimize",
    "solve",
    "true_cost",
    "true_costs",
    "verify",
]


def _svg(drawable: Level | Solution) -> str:
    from sokoscope.solver.render import svg  # slow to import

    return svg.level_svg(drawable) if isinstance(drawable, Level) else svg.solution_svg(drawable)


def _explorer(search: Search) -> str:
    """The page lies above the solver, so pyproject.toml names what draws it."""
    from importlib.metadata import entry_points  # slow to import

    html: str = entry_points(group="sokoscope.notebook")["explorer"].load()(search)
    return html


# Notebooks look for these methods. They are attached here since each class lies below its drawing.
Level._repr_svg_ = Solution._repr_svg_ = _svg  # type: ignore[attr-defined]
Search._repr_html_ = _explorer  # type: ignore[attr-defined]
