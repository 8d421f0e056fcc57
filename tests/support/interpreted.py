"""Runs a script on the engine as installed, and on its sources alone."""

import json
import os
import shutil
import subprocess
import sys

from sokoscope import solver

REPORT = """
import json
from sokoscope.solver.engine import COMPILED
print(json.dumps([COMPILED, signature]))
"""


def run_both_ways(script, folder):
    """What the script leaves in `signature`: interpreted, then as installed."""
    compiled_files = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(solver.__path__[0], folder / "sokoscope/solver", ignore=compiled_files)

    def run(**environment):
        command = [sys.executable, "-c", script + REPORT]
        return json.loads(subprocess.check_output(command, env=os.environ | environment))

    compiled, from_sources = run(PYTHONPATH=str(folder))
    assert not compiled
    return from_sources, run()[1]
