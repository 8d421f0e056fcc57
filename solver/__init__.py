"""Load, solve and verify Sokoban levels, or step through a search.

The names in `__all__` are the public library; the modules below this package are private.
"""

from sokoscope.solver.collection import Collection
from sokoscope.solver.errors import FileError, LevelError, SettingsError, SokoscopeError
from sokoscope.solver.level import Level
from sokoscope.solver.loading import load, loads
from sokoscope.solver.result import Result
from sokoscope.solver.search import Search
from sokoscope.solver.settings import Settings
from sokoscope.solver.snapshot import Snapshot
from sokoscope.solver.solution import Push, Solution
from sokoscope.solver.solving import solve
from sokoscope.solver.verification import Verification, verify

__all__ = [
    "Collection",
    "FileError",
    "Level",
    "LevelError",
    "Push",
    "Result",
    "Search",
    "Settings",
    "SettingsError",
    "Snapshot",
    "SokoscopeError",
    "Solution",
    "Verification",
    "load",
    "loads",
    "solve",
    "verify",
]
