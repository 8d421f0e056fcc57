"""The shape of the source, where import-linter's contracts in pyproject.toml cannot see it."""

import ast
import pkgutil
import re
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from sokoscope.server.commands.cli import COMMANDS
from sokoscope.server.jobs import JOBS

ROOT = Path(__file__).parents[1]
PACKAGES = ["solver", "server"]


@pytest.fixture(scope="module")
def nodes():
    return [
        (path.relative_to(ROOT).as_posix(), node)
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
    ]


@pytest.mark.parametrize("package", PACKAGES)
def test_at_most_eight_modules_lie_loose(package):
    loose = [path.name for path in (ROOT / package).glob("*.py") if path.stem != "__init__"]
    assert 0 < len(loose) <= 8, loose


def test_no_two_classes_share_a_name(nodes):
    files = defaultdict(list)
    for file, node in nodes:
        if isinstance(node, ast.ClassDef):
            files[node.name].append(file)
    assert files["Level"]
    assert {name: found for name, found in files.items() if len(found) > 1} == {}


def test_module_paths_in_strings_resolve(nodes):
    paths = {
        node.value
        for _, node in nodes
        if isinstance(node, ast.Constant)
        and re.fullmatch(r"sokoscope\.(solver|server)\.[\w.:]+", str(node.value))
    }
    assert paths >= {*COMMANDS.values(), *(job.function for job in JOBS.values())}
    for path in paths:
        pkgutil.resolve_name(path)


def test_the_pages_folders_import_one_way():
    """Imports of types count too."""
    scripts, imports = (ROOT / "static/js").resolve(), defaultdict(set)
    for path in scripts.rglob("*.[jt]s"):
        for name in re.findall(r'"(\.\.?/[^"]+\.js)"', path.read_text(encoding="utf-8")):
            files = path, (path.parent / name).resolve()
            folder, imported = (file.relative_to(scripts).parts[0] for file in files)
            imports[folder] |= {imported} - {folder}
    assert "session" in imports["explorer"]
    TopologicalSorter(imports).prepare()  # raises CycleError, which names the circle
