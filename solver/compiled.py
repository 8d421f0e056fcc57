"""Keeps a process to one engine, compiled or interpreted, while a build appears beside it.

The two cannot be mixed, and modules are imported late. So setup.py puts `engine.memory` in place
after every other compiled module, and a process that starts without it imports only sources.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import EXTENSION_SUFFIXES, FileFinder, ModuleSpec, SourceFileLoader
from pathlib import Path


def is_compiled() -> bool:
    """Whether a process that starts now gets the compiled engine. This one may have the other."""
    engine = Path(__file__).with_name("engine")
    return any((engine / f"memory{suffix}").exists() for suffix in EXTENSION_SUFFIXES)


class _SourceFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: object = None
    ) -> ModuleSpec | None:
        if path and name.startswith(f"{__package__}."):
            return FileFinder(path[0], (SourceFileLoader, [".py"])).find_spec(name)
        return None


if not is_compiled():
    sys.meta_path.insert(0, _SourceFinder())
