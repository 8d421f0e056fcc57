"""A first start, in a fresh clone, against installing the dependencies alone. Not for Windows."""

import argparse
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from time import perf_counter
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parent.parent


def dependencies_alone(folder: Path) -> float:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    began = perf_counter()
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    pip = [str(folder / "bin/pip"), "install", "--disable-pip-version-check", "--quiet"]
    subprocess.run([*pip, *project["dependencies"]], check=True)
    return perf_counter() - began


def first_page(folder: Path) -> float:
    subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
    command = [sys.executable, str(folder / "scripts/start"), "--no-browser", "--port", "0"]
    began = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            urlopen(re.findall(r"http://\S+", server.stdout.readline())[0]).read()
            return perf_counter() - began
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    for _ in range(parser.parse_args().runs):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            alone, page = dependencies_alone(Path(folder, "a")), first_page(Path(folder, "b"))
        print(f"Dependencies {alone:.1f} s, first page {page:.1f} s: {page / alone:.2f} times.")


if __name__ == "__main__":
    main()
