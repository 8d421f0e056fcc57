"""The build backend that pip calls: setuptools', which also asks for a compiler if need be."""

import os
import sys
from contextlib import suppress

import compiler
from setuptools.build_meta import *  # noqa: F403


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    if os.environ.get("SOKOSCOPE_NO_ENGINE") or not compiler.needs_zig():
        return []
    print(compiler.DOWNLOADING_ZIG, file=sys.stderr)
    if not sys.stderr.isatty():  # pip hides a backend's output unless it is asked for
        with suppress(OSError), open("CON" if os.name == "nt" else "/dev/tty", "w") as terminal:  # noqa: PTH123
            print(f"\n  {compiler.DOWNLOADING_ZIG}", file=terminal)
    return [compiler.ZIG]


get_requires_for_build_editable = get_requires_for_build_wheel
