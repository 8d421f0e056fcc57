"""What a user installs: a wheel built from the source distribution, outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import requests
from support.sockets import TWO_PUSHES, Tab

ROOT = Path(__file__).resolve().parent.parent
LEFTOVERS = shutil.ignore_patterns(
    ".*", "build", "dist", "node_modules", "*.egg-info", "__pycache__", "*.so", "*.pyd"
)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build_wheel(folder):
    source = shutil.copytree(ROOT, folder / "source", ignore=LEFTOVERS)
    unoptimised = os.environ | {"CFLAGS": "-O0"}  # several times sooner
    log = run(
        sys.executable, "-m", "build", "--no-isolation", "-o", folder, source, env=unoptimised
    )
    assert " -O2" not in log
    shutil.rmtree(source)
    [wheel] = folder.glob("*.whl")
    return wheel


def install(wheel, folder):
    """Into a new environment, which borrows this one's libraries but not its Sokoscope."""
    venv.create(folder)
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    python = shutil.which("python", path=paths["scripts"])
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", wheel)
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return python, shutil.which("sokoscope", path=paths["scripts"]), Path(paths["purelib"])


def test_the_installed_wheel_solves_and_serves_the_whole_page(tmp_path, start_server):
    python, sokoscope, packages = install(build_wheel(tmp_path), tmp_path / "environment")

    probe = "from sokoscope.solver import engine; print(engine.COMPILED, engine.__file__)"
    assert run(python, "-c", probe, cwd=tmp_path).startswith(f"True {packages}")
    solved = json.loads(run(sokoscope, "solve", "-", "--json", input=TWO_PUSHES, cwd=tmp_path))
    assert (solved["status"], solved["lurd"]) == ("solved", "rRR")

    server = start_server(command=[sokoscope], cwd=tmp_path)
    linked = re.findall(r'"(/static/[^"]+)"', requests.get(server.url).text)
    assert linked
    assert all(requests.get(server.url + path).ok for path in linked)
    for folder in ("static", "templates", "levels"):
        for path in (ROOT / folder).rglob("[!.]*.*"):
            if path.suffix != ".pyc":
                assert (packages / "sokoscope" / path.relative_to(ROOT)).is_file()
    assert requests.get(f"{server.url}/internal/collections/ladder").json()["levels"]
    with Tab(server) as tab:
        tab.open(TWO_PUSHES)
        tab.call("play", speed="max")
        assert tab.frame(state="solved")["result"]["lurd"] == "rRR"
