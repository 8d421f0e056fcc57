"""Run tests with the oldest dependencies that pyproject.toml allows.

Arguments go to pytest, which by default runs tests/installed.py. Give `tests` for the whole suite.
"""

import os
import shutil
import subprocess
import sys

from environment import ROOT, become, install, tool

OLDEST = ROOT / "build/oldest"

if __name__ == "__main__":
    install("test")
    os.chdir(ROOT)
    shutil.rmtree(OLDEST, ignore_errors=True)
    place = "--python", tool("python"), "--target", str(OLDEST)
    lowest = "--resolution", "lowest-direct", "--requirements", "pyproject.toml"
    subprocess.run([tool("uv"), "pip", "install", "--quiet", *place, *lowest], check=True)
    # They hide those of .venv, whose engine and test tools are used as they are.
    os.environ["PYTHONPATH"] = str(OLDEST)
    become(sys.executable, "scripts/test", *sys.argv[1:] or ["tests/installed.py"])
